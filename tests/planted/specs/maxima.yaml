op: max_pool
matrix:
  dtype: [int8, float32]
  size: [[3, 8], [5, 7], [6, 6], [9, 4]]
  batch: 1..2
  channels: [1, 3, 16, 32, 35, 52, 64, 77]
  kernel: [[1, 2], [2, 2], [3, 3], [3, 2]]
  stride: [1, 2, 3]
  padding: [valid, same]
  rounding: [floor, ceil]
  values: [random, negative]
cover: 2
