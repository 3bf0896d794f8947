# One infinity of each sign and one NaN. They must reach the outputs that read them, and no others.
op: batch_matmul
matrix:
  shape: [[9, 5], [2, 8, 19]]
  columns: 5
  values: non_finite
  b_values: random
