# Every int8 value, and a ramp through int16, with the multiplier in each regime. After: a missing rescale, a wrong
# rounding, a bend at the stored 0.
op: relu6
matrix:
  dtype: [int8, int16]
  shape: [[256]]
  values: sweep
  scale: [random, power_of_two]
  zero_point: [random, -100]
  multiplier: [fit, below_one, one, above_one, power_of_two]
  output_zero_point: [fit, min]
cover: 2
exclude:
  - {dtype: int16, zero_point: -100}
