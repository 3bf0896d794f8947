# Scales so coarse that only a row's maximum counts. After: a shift that overflows, and a certainty that wraps to 0.
op: softmax
matrix:
  dtype: [int8, uint8]
  shape: [[16, 12]]
  scale: [0.9, 40]
  wide_output: [false, true]
