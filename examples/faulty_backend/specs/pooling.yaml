op: avg_pool
matrix:
  dtype: int8
  shape: [[1, 6, 7, 3], [2, 5, 8, 8], [1, 12, 12, 4]]
  kernel: [2, 3, [1, 3], 5]
  stride: [1, 2]
  padding: [same, valid]
  values: [random, ties]
cover: all
