# Each pair of types, with each kind of zero point.
op: matmul_integer
matrix:
  dtype: [uint8, int8]
  b_dtype: [uint8, int8]
  shape: [[1, 8], [2, 4, 8]]
  columns: 4
  zeros: [none, a, both, by_column]
