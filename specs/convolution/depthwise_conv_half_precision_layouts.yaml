# Every layout of the 16-bit floats.
op: depthwise_conv
matrix:
  dtype: [float16, bfloat16]
  layout: [channels_last, channels_first]
  size: [[4], [3, 4]]
  channels: 3
  depth_multiplier: 2
  kernel: 2
  filter_layout: [1HWO, HWCM, CMHW]
cover: 3
