# int4 weights in the shapes that libraries have a path for: 1 × 1, one row, and rows of odd and even length.
op: conv
matrix:
  dtype: int8
  weights_dtype: int4
  size: [[1, 9], [3, 4]]
  kernel: [1, [1, 3], 2]
  stride: [1, 2]
  padding: same
  channels: [3, 4]
  filters: [3, 4]
