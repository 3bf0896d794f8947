op: avg_pool
matrix:
  dtype: int8
  size: [[1, 8], [5, 7], [6, 6], [9, 4]]
  batch: 1..2
  channels: [1, 3, 16]
  kernel: [[1, 2], [2, 2], [3, 3], [3, 2]]
  stride: [1, 2, [1, 2]]
  padding: [valid, same]
  values: [random, ties]
  seed: 0..7
cover: 2
