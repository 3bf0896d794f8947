# Multipliers far from 1, in both directions. After: a shift that is capped, masked or done in too few bits.
op: mul
matrix:
  dtype: [int8, uint8, int16]
  shape: [3, 43]
  values: [random, extremes]
  multiplier: [7e-10, 1.3e-9, 1e-8, 3e-6, 5e-5, 21, 300, 5000]
exclude:
  - {dtype: [int8, uint8], multiplier: [7e-10, 1.3e-9, 1e-8, 3e-6, 300, 5000]}
  - {values: extremes, multiplier: [5e-5, 21, 300, 5000]}
