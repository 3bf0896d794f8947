# Integer rows that become float32. After: the first row's scale taken for all, and int4 rows of odd length, which start
# in the middle of a byte.
op: embedding_lookup
matrix:
  dtype: [int8, int4]
  shape: [[300, 4], [7, 33], [6, 16], [5, 2, 9]]
  dequantize_rows: true
  zero_point: 0
  quantized_axis: [none, 0]
  indices_shape: [[1], [19]]
