# Every pair of 8-bit values, under equal and unequal scales. After: a comparison of stored values, and operands that
# are rescaled with other rounding or precision.
op: [less, less_equal, greater, greater_equal, equal, not_equal]
matrix:
  dtype: [int8, uint8]
  shape: [256, 1]
  b_shape: [256]
  values: sweep
  scale: [0.001, 0.03, 0.5]
  b_scale: [0.001, 0.03, 0.07]
  zero_point: [random, middle]
cover: 2
