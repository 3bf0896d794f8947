# Scales just below 2^k and 3 · 2^k, whose multipliers round up to 1 in 16 bits. After: one that then wraps.
op: hard_swish
matrix:
  dtype: int8
  shape: [[256]]
  values: sweep
  scale: [0.0312499, 0.0624999, 0.0234374, 0.0468749]
  zero_point: [0, -50]
  output_scale: [0.015625, 0.03125, 0.0625]
