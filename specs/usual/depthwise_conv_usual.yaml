# The kernels, strides, dilations and multipliers that libraries have paths for.
op: depthwise_conv
matrix:
  dtype: [float32, int8, uint8, int16]
  layout: [channels_last, channels_first]
  size: [7, 8]
  channels: [1, 3, 8]
  depth_multiplier: [1, 2, 8]
  kernel: [3, 5, [1, 3]]
  stride: 1..2
  dilation: 1..2
  padding: [valid, same]
exclude:
  - {layout: channels_first, dtype: [int8, uint8, int16]}
  - {channels: 1, depth_multiplier: 1..2}
  - {channels: [3, 8], depth_multiplier: 8}
  - {channels: 8, depth_multiplier: 2}
