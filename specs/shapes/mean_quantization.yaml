# The multiplier in each regime. After: dividing by the count before or after the rescale, ties that round the wrong
# way, and a zero point that is taken off once instead of once for each term.
op: mean
matrix:
  dtype: [int8, int16]
  shape: [[2, 2, 2, 37], [2, 3, 2, 37]]
  axes: [1, 2]
  keep_dims: [false, true]
  multiplier: [fit, below_one, near_one, one, above_one, power_of_two, tiny]
  values: [random, ties]
  zero_point: [random, min, middle]
cover: 2
