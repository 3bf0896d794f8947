# Every axis has the same length, so that no shape tells a kernel which axis is meant.
op: [add, sub, mul, div, maximum, pow, less, equal, logical_and, squared_difference, floor_div, floor_mod]
matrix:
  shape: [[4, 4], [3, 3, 3, 3]]
  b_shape: [[4], [4, 1], [3], [3, 3], [3, 1, 1]]
