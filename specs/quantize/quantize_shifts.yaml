# Multipliers far from 1, in both directions. After: a shift that is capped, masked or done in too few bits.
op: quantize
matrix:
  dtype: [int8, uint8, int16, int32]
  output_dtype: [int8, int16]
  shape: [3, 43]
  multiplier: [3e-10, 7e-10, 1e-8, 4e-5, 0.011, 21, 300, 5000]
exclude:
  - {dtype: [int8, uint8, int16], multiplier: [3e-10, 7e-10, 1e-8]}
  - {dtype: [int8, uint8], multiplier: 4e-5}
  - {output_dtype: int8, multiplier: [300, 5000]}
