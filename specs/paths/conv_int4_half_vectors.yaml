# A vector of bytes holds 32 int4 weights. These sums leave half of one, and some terms more.
op: conv
matrix:
  dtype: int8
  weights_dtype: int4
  size: [[2, 6], [2, 7], [2, 8]]
  channels: [12, 13]
  filters: 5
  kernel: 2
  padding: valid
  bias: [true, false]
  multiplier: [fit, above_one]
exclude:
  - {bias: false, multiplier: fit}
