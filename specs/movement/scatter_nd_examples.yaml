# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: scatter_nd
cases:
  - name: two_rows
    inputs:
      - {dtype: float32, shape: [3, 2], data: [1, 2, 3, 4, 5, 6]}
      - {dtype: int64, shape: [2, 1], data: [2, 0]}
      - {dtype: float32, shape: [2, 2], data: [7, 8, 9, 10]}
    output: {data: [9, 10, 3, 4, 7, 8]}
