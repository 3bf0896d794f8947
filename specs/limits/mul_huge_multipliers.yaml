# Multipliers that take products past 32, 40 and 64 bits. After: a left shift that wraps. The outputs saturate.
op: mul
matrix:
  dtype: int16
  shape: [3, 43]
  scale: 1
  b_scale: 1
  output_scale: [0.00006, 0.07, 1e-14, 1e-21]
  values: extremes
