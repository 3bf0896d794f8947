# Float inputs with int8 weights, padded with copies, on one channel and on several. After: copies that are left out of
# the sum or counted twice, and one channel that is quantized as a conv's input is.
op: depthwise_conv
matrix:
  weights_dtype: int8
  size: [[4, 5]]
  kernel: 3
  channels: [1, 3]
  padding: same
  pad_mode: [zero, edge, reflect]
