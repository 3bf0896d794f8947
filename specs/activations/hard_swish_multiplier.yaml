# Scales whose quotient has other leading 16 bits in float32 than in float64. After: a multiplier computed in float32.
op: hard_swish
matrix:
  dtype: int8
  shape: [[256]]
  values: sweep
  scale: 0.05026464
  zero_point: 0
  output_scale: 0.024701878
  output_zero_point: -100
