# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: squeeze
cases:
  - name: all_axes_of_length_one
    inputs:
      - {dtype: float32, shape: [1, 2, 1], data: [1, 2]}
    output: {shape: [2], data: [1, 2]}
  - name: only_the_named_axis
    attrs: {axes: [-1]}
    inputs:
      - {dtype: int8, shape: [1, 2, 1], data: [1, 2], scale: 0.5}
    output: {shape: [1, 2], data: [1, 2]}
