# Small cases that meet known deviations.
op: embedding_lookup
cases:
  - name: scale_for_each_row
    inputs:
      - {dtype: int32, shape: [2], data: [1, 0]}
      - {dtype: int8, shape: [2, 2], data: [2, -4, 3, -1], scale: [0.5, 2], quantized_axis: 0, constant: true}
    output: {dtype: float32}
  - name: odd_int4_rows
    inputs:
      - {dtype: int32, shape: [1], data: [1]}
      - {dtype: int4, shape: [2, 3], data: [1, 2, 3, 4, 5, 6], scale: 0.5, constant: true}
    output: {dtype: float32}
