# The multiplier in each regime, extreme zero points and each activation. After: a shift of the wrong sign, an input
# offset that is also applied to the gaps, and ties that round the wrong way.
op: transpose_conv
matrix:
  dtype: [int8, int16, uint8]
  size: [3, 3]
  channels: 5
  filters: 9
  kernel: 3
  stride: 2
  multiplier: [fit, below_one, near_one, above_one, power_of_two, tiny]
  values: [random, ties, extremes]
  zero_point: [random, min, max]
  per_channel: [false, true]
  bias: [true, false, int32]
  activation: [none, relu, relu6, relu_n1_to_1]
cover: 2
exclude:  # these would saturate nearly every output
  - {values: extremes, multiplier: [below_one, near_one, above_one, power_of_two]}
