# Lengths in whole tiles, as in real models. After: a path for aligned shapes that lacks an option.
op: matmul_integer
matrix:
  dtype: [int8, uint8]
  b_dtype: [int8, uint8]
  shape: [[1, 64], [32, 64]]
  columns: 256
  zeros: [both, none, by_column]
