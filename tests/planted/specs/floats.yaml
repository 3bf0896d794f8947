op: conv
matrix:
  dtype: float32
  size: [[1, 9], [5, 7], [6, 6]]
  channels: [1, 3]
  filters: [1, 4]
  kernel: [[1, 1], [1, 3], [3, 3]]
  stride: 1..2
  padding: [valid, same]
  activation: [none, relu]
  seed: 0..5
cover: 2
