# Multipliers on a tie of their rounding to 16 bits, or one unit of 31 bits below it, with results at a step.
# After: a multiplier that is reduced from float32 or in one rounding, or whose tie goes down or to even.
op: conv
matrix:
  dtype: int16
  size: [3, 4]
  channels: 4
  filters: 19
  kernel: [1, 3]
  padding: same
  values: fine_steps
  per_channel: [false, true]
  bias: [true, false]
