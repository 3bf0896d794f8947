# int4 weights in whole groups of four channels and beside them, where each loop has its own bias and left shift.
op: depthwise_conv
matrix:
  dtype: int8
  weights_dtype: int4
  size: [3, 4]
  channels: [2, 4, 7]
  depth_multiplier: [1, 2, 3, 4]
  kernel: [1, [2, 3]]
  bias: [true, false]
  multiplier: [fit, above_one]
exclude:
  - {bias: true, multiplier: fit}
  - {channels: 4, depth_multiplier: 2..4}
