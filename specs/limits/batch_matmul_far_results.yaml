# Results far beyond the output's range. After: a shift or a cast in 32 bits before the clamp.
op: batch_matmul
matrix:
  dtype: [int8, int16]
  shape: [[2, 3, 16]]
  columns: 5
  values: extremes
  multiplier: [8, 1.0e+5]
