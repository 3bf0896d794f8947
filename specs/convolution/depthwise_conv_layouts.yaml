# Every layout of the input and of the filter. After: transposed weights, and output channels or their scales in the
# wrong order.
op: depthwise_conv
matrix:
  dtype: [float32, int8, int16]
  layout: [channels_last, channels_first]
  filter_layout: [1HWO, HWCM, CMHW]
  batch: 2
  size: [4, 6]
  channels: [2, 3]
  depth_multiplier: 2..3
  kernel: [[2, 3]]
  padding: same
  per_channel: true
cover: all
