# Plain integers at the ends of their range. After: saturation, and a detour through floats.
op: [sum, reduce_prod, reduce_max, reduce_min, mean]
matrix:
  dtype: [int32, int64]
  shape: [[19, 3]]
  axes: [1]
  values: extremes
