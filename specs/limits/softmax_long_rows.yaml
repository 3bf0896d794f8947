# Rows of equal values whose exponentials sum to 2^9 or more, and the longest that stays below. After: a shift past 31.
op: softmax
matrix:
  dtype: int8
  shape: [[1, 511], [1, 512], [1, 1001]]
  values: max
  scale: 0.1
  zero_point: 0
