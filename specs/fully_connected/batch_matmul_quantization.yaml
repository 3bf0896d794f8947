# Each regime of the multiplier, with zero points on both operands. After: a wrong rounding or shift, and b's zero point
# taken as 0, as that of weights is.
op: batch_matmul
matrix:
  dtype: [int8, int16]
  shape: [[2, 6, 11], [1, 24]]
  columns: 13
  multiplier: [fit, below_one, near_one, one, above_one, power_of_two, tiny]
  values: [random, ties]
  zero_point: [random, min, max]
  b_zero_point: [random, 0]
cover: 2
