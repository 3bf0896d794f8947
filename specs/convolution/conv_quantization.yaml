# The real multiplier in each regime, per tensor and per channel, with each type of bias. After: a shift of the wrong
# sign, one channel's multiplier used for all, and ties that round the wrong way.
op: conv
matrix:
  dtype: [int8, int16]
  size: [5, 5]
  channels: 3
  filters: 9
  kernel: 2
  multiplier: [fit, below_one, near_one, one, above_one, power_of_two, tiny]
  per_channel: [false, true]
  bias: [true, false, int32]
  values: [random, ties]
  scale: [random, power_of_two, decimal]
cover: all
exclude:
  - {dtype: int16, scale: [power_of_two, decimal]}
