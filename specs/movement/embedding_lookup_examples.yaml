# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: embedding_lookup
cases:
  - name: rows_repeat
    inputs:
      - {dtype: int32, shape: [3], data: [1, 0, 1]}
      - {dtype: float32, shape: [2, 3], data: [[1, 2, 3], [4, 5, 6]]}
    output: {data: [[4, 5, 6], [1, 2, 3], [4, 5, 6]]}
  - name: each_row_has_its_scale
    inputs:
      - {dtype: int32, shape: [2], data: [1, 0]}
      - {dtype: int8, shape: [2, 2], data: [[2, -4], [3, -1]], scale: [0.5, 2], quantized_axis: 0, constant: true}
    output: {dtype: float32, data: [[6, -2], [1, -2]]}
