# Infinities, NaN, subnormals and the largest floats. After: a search that starts at a finite value, and NaN that is
# handled otherwise than the profile says.
op: [reduce_max, reduce_min]
matrix:
  dtype: [float32, float16]
  shape: [[200, 2], [21, 19], [19]]
  axes: [[0], [-1]]
  values: special
exclude: [{shape: [[19]], axes: [[0]]}, {dtype: float16, axes: [[0]]}]
