# An image of one row under a kernel of one row, as sequence models have. Libraries have a path for each short kernel.
op: [conv, depthwise_conv]
matrix:
  dtype: [float32, float16, int8]
  size: [1, 9]
  channels: 4
  kernel: [[1, 1], [1, 3], [1, 4], [1, 5]]
  stride: [1, [1, 2]]
  padding: [valid, [[0, 0], [0, 2]], [[0, 0], [2, 1]]]
  bias: [true, false]
exclude:
  - {bias: false, padding: [[[0, 0], [0, 2]], [[0, 0], [2, 1]]]}
