# Scales from 1 up. After: a rescale that can only shift to the right.
op: [less, less_equal, greater, greater_equal, equal, not_equal]
matrix:
  dtype: [int8, uint8]
  shape: [[3, 41]]
  scale: [0.7, 1, 3.5]
  b_scale: [0.9, 2]
