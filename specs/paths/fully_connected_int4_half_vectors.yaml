# A vector of bytes holds 32 int4 weights. These rows leave half of one, and some terms more.
op: fully_connected
matrix:
  dtype: int8
  weights_dtype: int4
  shape: [[1, 48], [2, 51], [1, 54]]
  units: 5..7
  bias: [true, false]
