# Infinities, NaN, subnormals and the largest floats. After: a search that starts at a finite value, and NaN that is
# handled otherwise than the profile says.
op: [arg_max, arg_min]
matrix:
  shape: [[90, 2], [41, 19]]
  axis: [0, -1]
  values: special
