# Results right at a step of the rounding, where the multiplier's last bits decide.
# After: a multiplier that is computed in float32, truncated or cut short.
op: leaky_relu
matrix:
  dtype: [int8, uint8, int16]
  shape: [3, 67]
  alpha: [0.3, 0.9, 1.7]
  values: steps
  multiplier: [fit, below_one]
  seed: 0..1
