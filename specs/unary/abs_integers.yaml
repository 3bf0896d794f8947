# Plain integers to the ends of their range. After: a way through floats, and a clamp of the least value.
op: abs
matrix:
  dtype: [int16, int32]
  scale: none
  shape: [[7], [3, 67]]
  values: [random, extremes]
