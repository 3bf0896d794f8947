# Integers that float32 and float64 cannot hold, with sums that still fit.
op: cumsum
matrix:
  dtype: [int32, int64]
  shape: [2, 7]
  axis: [0, 1]
  values: [-200000000..200000000, -900000000000000000..900000000000000000]
