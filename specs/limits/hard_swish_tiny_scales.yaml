# Scales that take the gate's shift past 15 bits to the right, and its multiplier below 2^-32, where it is 0.
# After: a gate that is then not exactly a half.
op: hard_swish
matrix:
  dtype: int8
  shape: [[256]]
  values: sweep
  scale: [1e-9, 1e-13]
  zero_point: 100
  multiplier: 1
