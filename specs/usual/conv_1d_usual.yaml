# One spatial axis, as in models of audio.
op: [conv, depthwise_conv]
matrix:
  dtype: [float32, int8]
  size: [[12]]
  channels: 4
  kernel: [1, 3, 5]
  stride: 1..2
  dilation: 1..2
  padding: [valid, same]
exclude:
  - {kernel: 1, dilation: 2}
