# Every pair of int8 values, under equal and unequal scales. After: operands or results that are rescaled with other
# rounding or precision.
op: [squared_difference, div]
matrix:
  dtype: int8
  shape: [256, 1]
  b_shape: [256]
  values: sweep
  scale: [0.003, 0.5]
  b_scale: [0.003, 0.07]
  zero_point: [random, min, middle, max]
cover: 2
