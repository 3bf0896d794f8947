# A short kernel as high as its image, with channels and filters in whole vectors and beside them.
op: conv
matrix:
  dtype: [float32, float16]
  size: [1, 8]
  channels: [3, 16, 20]
  filters: [4, 19]
  kernel: [[1, 3], [1, 5]]
  padding: [valid, same]
  bias: [true, false]
exclude:
  - {padding: same, filters: 4}
