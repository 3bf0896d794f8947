# Plain integers to the ends of their range. After: a way through floats, and a clamp of the least value.
op: neg
matrix:
  dtype: [int8, int16, int32, int64]
  shape: [[7], [3, 67]]
  values: [random, extremes]
