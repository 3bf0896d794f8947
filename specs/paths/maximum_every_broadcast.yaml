# Kernels for four axes test each level for a scalar, a row and a plane, on either side.
op: [maximum, minimum]
matrix:
  dtype: [float32, int8]
  shape: [2, 3, 2, 3]
  a_broadcast: [[], [0], [1], [3], [0, 1], [2, 3], [1, 2, 3]]
  b_broadcast: [[], [2], [3], [0, 2], [2, 3], [1, 2, 3]]
exclude:
  - {a_broadcast: [[3], [2, 3], [1, 2, 3]], b_broadcast: [[3]]}
