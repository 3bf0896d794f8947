# The kernels, strides and dilations that libraries have paths for, with channels that fill a vector and that do not.
op: conv
matrix:
  dtype: [float32, int8, uint8, int16]
  layout: [channels_last, channels_first]
  size: [7, 8]
  channels: [3, 8]
  filters: 8
  kernel: [1, 2, 3, 5, 7, [1, 3], [1, 5], [3, 1]]
  stride: 1..2
  dilation: 1..2
  padding: [valid, same]
exclude:
  - {layout: channels_first, dtype: [int8, uint8, int16]}
  - {kernel: [1, 7], dilation: 2}
