# The real multiplier in each regime, against each kind of scale. After: a shift of the wrong sign or size, a
# multiplier that is cut short, and ties that round the wrong way.
op: mul
matrix:
  dtype: [int8, uint8, int16]
  shape: [[1, 4, 5, 7], [2, 67]]
  multiplier: [fit, below_one, near_one, one, above_one, power_of_two, tiny]
  scale: [random, power_of_two, decimal]
  values: [random, ties]
  output_zero_point: [fit, middle]
  seed: 0..1
cover: all
exclude:
  - {shape: [2, 67], seed: 1}
  - {output_zero_point: middle, seed: 1}
  - {shape: [2, 67], output_zero_point: middle}
