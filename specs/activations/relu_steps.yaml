# Results right at a step of the rounding, where the multiplier's last bits decide.
# After: a multiplier that is computed in float32, truncated or cut short.
op: [relu, relu6]
matrix:
  dtype: [int8, int16, uint8]
  shape: [3, 67]
  values: steps
  multiplier: [fit, below_one]
  seed: 0..2
