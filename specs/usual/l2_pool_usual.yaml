# The windows that libraries have paths for.
op: l2_pool
matrix:
  shape: [1, 6, 7, 4]
  kernel: 2..3
  stride: 1..2
  padding: [valid, same]
