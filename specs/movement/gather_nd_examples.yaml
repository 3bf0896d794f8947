# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: gather_nd
cases:
  - name: elements
    inputs:
      - {dtype: float32, shape: [2, 3], data: [[1, 2, 3], [4, 5, 6]]}
      - {dtype: int32, shape: [2, 2], data: [[1, 0], [0, 2]]}
    output: {shape: [2], data: [4, 3]}
  - name: rows
    inputs:
      - {dtype: float32, shape: [2, 3], data: [[1, 2, 3], [4, 5, 6]]}
      - {dtype: int32, shape: [2, 1], data: [[1], [0]]}
    output: {data: [[4, 5, 6], [1, 2, 3]]}
