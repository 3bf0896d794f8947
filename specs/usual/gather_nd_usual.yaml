# Indices of each depth.
op: [gather_nd, scatter_nd]
matrix:
  dtype: [float32, int8, int32]
  shape: [[3, 8], [2, 3, 4]]
  index_depth: 1..3
