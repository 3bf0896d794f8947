# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: expand_dims
cases:
  - name: minus_one_is_after_the_last
    attrs: {axis: -1}
    inputs:
      - {dtype: float32, shape: [2, 3], data: [[1, 2, 3], [4, 5, 6]]}
    output: {shape: [2, 3, 1], data: [1, 2, 3, 4, 5, 6]}
  - name: middle
    attrs: {axis: 1}
    inputs:
      - {dtype: float32, shape: [2, 3], data: [[1, 2, 3], [4, 5, 6]]}
    output: {shape: [2, 1, 3], data: [1, 2, 3, 4, 5, 6]}
