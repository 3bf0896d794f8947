# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: unpack
cases:
  - name: columns
    attrs: {axis: -1}
    inputs:
      - {dtype: float32, shape: [2, 3], data: [[1, 2, 3], [4, 5, 6]]}
    outputs:
      - {shape: [2], data: [1, 4]}
      - {data: [2, 5]}
      - {data: [3, 6]}
  - name: rows
    inputs:
      - {dtype: float32, shape: [2, 3], data: [[1, 2, 3], [4, 5, 6]]}
    outputs:
      - {shape: [3], data: [1, 2, 3]}
      - {data: [4, 5, 6]}
