# Kernels, strides and dilations as TFLite has them, square and not. After: height and width swapped, a dilation that
# is ignored, and padding on the wrong side or filled with stored 0.
op: conv
matrix:
  dtype: [float32, int8, int16]
  batch: 1..2
  size: [[7, 7], [8, 11]]
  channels: [1, 3, 4]
  filters: [2, 5]
  kernel: [1, 2, 3, [1, 3], [3, 1], [2, 4]]
  stride: [1, 2, 3, [1, 2], [2, 1]]
  dilation: [1, 2, [3, 1], [1, 2]]
  padding: [same, valid]
  per_channel: true
cover: 3
