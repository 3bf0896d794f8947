# Each rank.
op: logical_not
matrix:
  shape: [[8], [3, 8], [2, 3, 4], [2, 3, 2, 4]]
