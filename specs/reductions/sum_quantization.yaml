# The multiplier in each regime. After: ties that round the wrong way, and a zero point that is taken off once instead
# of once for each term.
op: sum
matrix:
  dtype: [int8, uint8, int16]
  shape: [[3, 2, 37], [5, 3, 19]]
  axes: [1]
  multiplier: [fit, below_one, near_one, one, above_one, power_of_two, tiny]
  values: [random, ties]
  zero_point: [random, min, middle]
cover: 2
