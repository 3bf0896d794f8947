# A constant start, from which a compiler may work out a plain copy.
op: dynamic_update_slice
matrix:
  dtype: [float32, int8]
  shape: [3, 4, 5]
  update_shape: [[1, 1, 3], [1, 2, 5], [2, 4, 5], [2, 2, 2]]
  start_values: [random, extremes]
  others_constant: true
