op: depthwise_conv
matrix:
  dtype: int8
  size: [[1, 9], [1, 12], [5, 7], [6, 6], [8, 5]]
  batch: 1..2
  channels: [1, 3, 8, 11, 16, 21]
  depth_multiplier: 1..2
  kernel: [[1, 3], [3, 3], [2, 2], [2, 3]]
  stride: 1..3
  padding: [valid, same]
  activation: [none, relu]
  per_channel: [false, true]
  seed: 0..9
cover: 2
