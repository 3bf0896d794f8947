# The last layers of a network, where the usual kernels are larger than the image. A fast path's borders then overlap.
op: [conv, depthwise_conv]
matrix:
  dtype: [float32, int8, uint8, int16]
  size: [[1, 1], [1, 6], [6, 1], [2, 3]]
  channels: 8
  kernel: [3, 5]
  stride: 1..2
  padding: same
