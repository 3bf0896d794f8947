# Zero points and multipliers of both branches. After: a bend at the stored 0, alpha's zero point left out, the two
# multipliers swapped, and ties of negative products.
op: prelu
matrix:
  dtype: [int8, uint8, int16]
  shape: [[16, 19]]
  alpha_rank: 1
  values: [random, ties, sweep]
  multiplier: [fit, below_one, one, above_one, power_of_two]
  alpha_zero_point: [random, middle, min, max]
  output_zero_point: [fit, random]
cover: 2
