# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: shape
cases:
  - name: first_axis_first
    inputs:
      - {dtype: float32, shape: [2, 3], data: [[1, 2, 3], [4, 5, 6]]}
    output: {data: [2, 3]}
