# Slopes of each sign and size, with the multiplier in each regime. After: the two multipliers mixed up, a bend at
# the stored 0, a wrong rounding.
op: leaky_relu
matrix:
  dtype: [float32, int8, uint8, int16]
  shape: [[7], [2, 16], [1, 5, 7, 9]]
  alpha: [0, 0.01, 0.125, 0.2, 0.5, 1, 1.7, -0.3]
  multiplier: [fit, below_one, one, above_one, power_of_two]
  values: [random, ties]
  zero_point: [random, middle]
cover: 3
