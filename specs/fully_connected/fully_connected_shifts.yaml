# Multipliers far from 1, in both directions. After: a shift that is capped, masked or done in too few bits.
op: fully_connected
matrix:
  dtype: [int8, int16]
  shape: [9, 7]
  units: 13
  values: steps
  multiplier: [7e-10, 1.3e-9, 1e-8, 3e-6, 11, 70]
  bias: [true, int32]
  per_channel: [false, true]
exclude:
  - {dtype: int8, bias: int32}
  - {dtype: int8, multiplier: 70}
