# The gate's multiplier or the output's on a tie of its rounding to 16 bits, or just below, where an output shows it.
# After: a multiplier that is reduced from float32 or in one rounding, or whose tie goes down or to even.
op: hard_swish
matrix:
  dtype: int8
  shape: [[3, 167]]
  values: fine_steps
  multiplier: [fit, above_one]
  seed: 0..5
