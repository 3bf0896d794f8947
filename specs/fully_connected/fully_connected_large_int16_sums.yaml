# Many products of one sign, so that sums pass 24 and 32 bits. After: narrow accumulators.
op: fully_connected
matrix:
  dtype: int16
  shape: [[3, 40], [3, 300], [2, 4100]]
  units: 5
  values: negative
  weights_values: [negative, extremes]
  bias: [true, false]
