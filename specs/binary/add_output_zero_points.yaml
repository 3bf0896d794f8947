# An output zero point at an end of the type, so that one sign saturates. After: a clamp before the offset, and a sum
# that wraps.
op: [add, sub, mul]
matrix:
  dtype: [int8, uint8]
  shape: [3, 37]
  zero_point: middle
  output_zero_point: [min, max]
  multiplier: [fit, below_one, above_one]
  activation: [none, relu_n1_to_1]
cover: all
