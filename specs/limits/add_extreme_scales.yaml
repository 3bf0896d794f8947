# Usual multipliers between scales near the ends of float32. After: a product or a quotient of scales that overflows
# or vanishes in float32 on the way.
op: [add, sub]
matrix:
  dtype: [int8, int16]
  shape: [3, 43]
  scale: [1e-36, 1e35]
