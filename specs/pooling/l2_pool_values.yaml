# All-negative windows, the ends of each type, and extreme zero points. After: a reduction that starts from 0, padding
# that counts as 0, and values read with the wrong sign.
op: l2_pool
matrix:
  dtype: float32
  size: [5, 6]
  channels: 5
  kernel: [2, 3]
  stride: 2
  padding: same
  values: [negative, extremes, ties]
  zero_point: [random, min, max]
  scale: [random, none]
cover: all
