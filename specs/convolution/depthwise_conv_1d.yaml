# One spatial axis. After: a width that is taken for a height, and causal padding on the wrong side.
op: depthwise_conv
matrix:
  dtype: [float32, int8, int16, uint8]
  batch: [1, 2]
  size: [[9], [40]]
  channels: [1, 4, 18]
  depth_multiplier: [1, 3]
  kernel: [1, 3, 4]
  stride: [1, 2]
  dilation: [1, 2]
  padding: [valid, same, [[3, 0]]]
  pad_mode: [zero, reflect]
  layout: [channels_last, channels_first]
  filter_layout: [1HWO, HWCM, CMHW]
  per_channel: true
cover: 2
