# A 1×1 kernel is a product of matrices: here with one to three rows left after blocks of four, and half a vector of terms.
op: conv
matrix:
  dtype: [float16, int8, int16]
  weights_dtype: [usual, int4]
  size: [[1, 9], [2, 5], [1, 11]]
  channels: [48, 51]
  filters: 9
  kernel: 1
  stride: [1, [2, 1]]
  bias: [true, false]
exclude:
  - {dtype: [float16, int16], weights_dtype: int4}
  - {stride: [[2, 1]], bias: false}
