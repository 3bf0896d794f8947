# Each loop for leftover rows and columns has its own test for a bias, and its own left shift.
op: conv
matrix:
  dtype: [int8, int16]
  weights_dtype: [usual, int4]
  size: [3, 3]
  channels: [3, 32]
  filters: [7, 10]
  kernel: [1, 2]
  bias: [true, false]
  multiplier: above_one
exclude:
  - {dtype: int16, weights_dtype: int4}
