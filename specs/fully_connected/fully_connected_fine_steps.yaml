# Multipliers on a tie of their rounding to 16 bits, or one unit of 31 bits below it, with results at a step.
# After: a multiplier that is reduced from float32 or in one rounding, or whose tie goes down or to even.
op: fully_connected
matrix:
  dtype: int16
  shape: [[1, 16], [5, 9]]
  units: 19
  values: fine_steps
  per_channel: [false, true]
  bias: [true, false]
