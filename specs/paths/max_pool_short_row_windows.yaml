# An image of one row under windows that do not overlap, as sequence models have.
op: [max_pool, avg_pool]
matrix:
  dtype: [float32, float16, int8]
  size: [[1, 12], [1, 13]]
  channels: 5
  kernel: [[1, 2], [1, 3]]
  stride: [[1, 2], [1, 3]]
  activation: [none, relu]
exclude:
  - {kernel: [[1, 2]], stride: [[1, 3]]}
  - {kernel: [[1, 3]], stride: [[1, 2]]}
