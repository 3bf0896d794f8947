# Values and zero points at the ends of their ranges. After: a difference or a product that overflows on the way.
op: [squared_difference, div]
matrix:
  dtype: [int8, int16]
  shape: [3, 43]
  values: [random, extremes]
  zero_point: [min, middle, max]
  b_zero_point: [min, max]
  scale: [random, power_of_two]
cover: 2
