# Each rank.
op: [shape, fill]
matrix:
  dtype: [float32, int8, int32]
  shape: [[8], [3, 8], [2, 3, 4], [2, 3, 2, 4]]
