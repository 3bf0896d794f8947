# Results right at a step of the rounding, where the multiplier's last bits decide.
# After: a multiplier that is computed in float32, truncated or cut short.
op: [add, sub, mul]
matrix:
  dtype: [int8, uint8, int16]
  shape: [3, 67]
  b_broadcast: [[], [0]]
  values: steps
  multiplier: [fit, below_one, above_one]
  seed: 0..1
