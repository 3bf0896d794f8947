# What padding holds, for every type and layout. After: border taps that are skipped although the padding is not zero,
# and mirrors that are off by one.
op: depthwise_conv
matrix:
  dtype: [float32, int8, int16]
  layout: [channels_last, channels_first]
  size: [5, 6]
  channels: 3
  depth_multiplier: 2
  kernel: [3, [2, 3]]
  stride: 1..2
  dilation: 1..2
  padding: [same, same_lower, [[2, 0], [1, 3]]]
  pad_mode: [zero, constant, max_negative, max_positive, edge, reflect, symmetric, wrap]
  value: 0.2
cover: 3
exclude:
  - {dtype: float32, pad_mode: [max_negative, max_positive]}  # such sums overflow float32
