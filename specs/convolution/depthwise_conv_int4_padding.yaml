# int4 weights under windows that overlap the padding. After: a kernel that skips the taps in the padding, and loses track
# of which half of a byte comes next.
op: depthwise_conv
matrix:
  dtype: int8
  weights_dtype: int4
  size: [[3, 4]]
  kernel: [2, 3]
  dilation: [1, 2]
  padding: same
  channels: [1, 2, 3, 8]
  depth_multiplier: [1, 2, 3]
