# Weights that are marked as constants, which a runtime may transform once, ahead of time.
op: [conv, depthwise_conv, transpose_conv]
matrix:
  dtype: [float32, int8]
  layout: [channels_last, channels_first]
  size: [7, 8]
  channels: 8
  kernel: [1, 3, 5, 7]
  stride: 1..2
  padding: same
  others_constant: true
exclude:
  - {layout: channels_first, dtype: int8}
