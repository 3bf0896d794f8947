# An image as high as its kernel gives one row, as in a streaming model that keeps a few frames.
op: [conv, depthwise_conv]
matrix:
  dtype: [float32, float16, int8]
  size: [2, 9]
  channels: [3, 16]
  kernel: [[2, 3], [2, 5]]
  padding: valid
