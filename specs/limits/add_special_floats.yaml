# Infinities, NaN, the largest floats and subnormal ones. After: a fast path that assumes ordinary numbers.
op: [add, sub, mul]
matrix:
  shape: [[3, 41]]
  b_shape: [[3, 41], [41]]
  values: special
  activation: [none, relu6]
