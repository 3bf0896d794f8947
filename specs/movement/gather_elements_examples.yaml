# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: gather_elements
cases:
  - name: along_rows
    attrs: {axis: 1}
    inputs:
      - {dtype: float32, shape: [2, 3], data: [1, 2, 3, 4, 5, 6]}
      - {dtype: int64, shape: [2, 2], data: [2, 0, 1, 1]}
    output: {data: [3, 1, 5, 5]}
