# Each regime of the multiplier. After: a shortcut for equal scales that forgets the zero points, and an int16 -32768
# that stays negative.
op: abs
matrix:
  dtype: [int8, int16]
  shape: [[7], [3, 67]]
  values: [random, ties, sweep]
  multiplier: [below_one, one, near_one, above_one, power_of_two]
  output_zero_point: [fit, random]
cover: 2
