# The kernels and strides of layers that upsample.
op: transpose_conv
matrix:
  dtype: [float32, int8, uint8, int16]
  layout: [channels_last, channels_first]
  size: [3, 4]
  channels: 4
  filters: 4
  kernel: 1..4
  stride: 1..2
  dilation: 1..2
  padding: [valid, same, 1]
exclude:
  - {layout: channels_first, dtype: [int8, uint8, int16]}
  - {dilation: 2, dtype: [int8, uint8, int16]}
  - {kernel: 1, dilation: 2}
