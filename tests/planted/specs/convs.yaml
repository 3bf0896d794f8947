op: conv
matrix:
  dtype: int8
  size: [[1, 9], [5, 7], [6, 6], [8, 5]]
  batch: 1..2
  channels: [1, 3, 8]
  filters: [1, 4, 9]
  kernel: [[1, 1], [1, 3], [3, 3], [2, 2]]
  stride: [1, 2, [1, 2], [2, 1]]
  dilation: 1..2
  padding: [valid, same]
  activation: [none, relu, relu6]
  per_channel: [false, true]
  seed: 0..11
cover: 2
