# A filter as large as the image, or as one of its sides. After: a shortcut to a matrix product.
op: [conv, depthwise_conv, avg_pool, max_pool]
matrix:
  dtype: [float32, int8]
  batch: [1, 3]
  size: [[3, 4]]
  channels: 4
  kernel: [[3, 4], [3, 1], [1, 4]]
  stride: [1, 2]
