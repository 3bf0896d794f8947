# Kernels longer than 127 and 255 along one axis. After: an 8-bit counter of taps.
op: [avg_pool, max_pool, depthwise_conv]
matrix:
  dtype: [float32, int8]
  size: [[2, 270], [270, 2]]
  channels: 5
  kernel: [[1, 131], [1, 259], [131, 1], [259, 1]]
  stride: 4
