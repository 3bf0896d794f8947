# Infinities, NaN, the largest floats and subnormal ones. After: a fast path that assumes ordinary numbers.
op: [div, squared_difference, floor_div, floor_mod, pow]
matrix:
  shape: [[5, 41]]
  b_shape: [[5, 41], [41]]
  values: [special, extremes]
