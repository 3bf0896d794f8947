format: 1
op: avg_pool
matrix:
  dtype: [float32, int8]
  shape: [[1, 3, 4, 2]]
  kernel: 2
  padding: [same, valid]
  values: [random, ties]
cover: 2
