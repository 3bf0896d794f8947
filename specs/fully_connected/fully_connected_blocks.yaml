# Weights with a scale for each block of a row. After: scales that are read by channel or transposed, and the input's
# zero point taken off with one scale for the whole row.
op: fully_connected
matrix:
  dtype: float32
  weights_dtype: [int4, int8]
  shape: [[1, 32], [3, 64], [2, 192], [2, 2, 128], [2, 12]]
  weights_block_size: [4, 32, 64]
  units: [1, 4, 7, 17]
  bias: [true, false]
  values: [random, ties, negative]
  activation: [none, relu]
cover: 3
exclude:
  - {weights_dtype: int8, units: [1, 17]}
  - {weights_dtype: int8, values: [ties, negative]}
