# A few inputs.
op: add_n
matrix:
  dtype: [float32, int8, int32]
  shape: [[8], [2, 3, 2, 4]]
  count: 2..4
