# The multiplier in each regime. After: ties that round the wrong way, a sum of rounded terms, and a zero point that
# is taken off too seldom or too often.
op: cumsum
matrix:
  dtype: int8
  shape: [[9, 7]]
  multiplier: [fit, below_one, near_one, one, above_one, power_of_two, tiny]
  values: [random, ties]
  zero_point: [middle, random]
  exclusive: [false, true]
exclude: [{zero_point: random, multiplier: [below_one, near_one, above_one, power_of_two, tiny]}]
cover: 2
