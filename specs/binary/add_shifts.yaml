# Multipliers far from 1, in both directions. After: a shift that is capped, masked or done in too few bits.
op: [add, sub, leaky_relu]
matrix:
  dtype: [int8, uint8, int16]
  shape: [3, 43]
  multiplier: [4e-5, 0.0007, 0.011, 21, 300, 5000]
exclude:
  - {dtype: [int8, uint8], multiplier: [4e-5, 0.0007, 300, 5000]}
