# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: reverse
cases:
  - name: last_axis
    attrs: {axes: [-1]}
    inputs:
      - {dtype: float32, shape: [2, 3], data: [[1, 2, 3], [4, 5, 6]]}
    output: {data: [[3, 2, 1], [6, 5, 4]]}
  - name: both_axes
    attrs: {axes: [0, 1]}
    inputs:
      - {dtype: float32, shape: [2, 3], data: [[1, 2, 3], [4, 5, 6]]}
    output: {data: [[6, 5, 4], [3, 2, 1]]}
