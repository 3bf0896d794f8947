# Input scales from nearly flat to nearly one-hot. After: a wrong shift or cut-off for the difference from the maximum.
op: softmax
matrix:
  dtype: [int8, uint8]
  shape: [[16, 12]]
  scale: [0.0002, 0.004, 0.015625, 0.05, 0.0625, 0.11, 0.25, 0.5]
  values: [random, extremes]
  wide_output: [false, true]
