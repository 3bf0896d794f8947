# Rows of one value, whose share is 1. After: a reciprocal or a clamp that cannot give it. The outputs saturate.
op: softmax
matrix:
  dtype: [float32, int8, uint8, int16]
  shape: [[5, 1]]
  wide_output: [false, true]
