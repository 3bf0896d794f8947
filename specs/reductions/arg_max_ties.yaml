# Rows around the widths of vectors, with many equal values. After: the last of equal values, or the first of a later
# lane; a dropped tail; a start at 0 among negative values; an index of 8 bits.
op: [arg_max, arg_min]
matrix:
  dtype: [float32, int8, uint8, int32]
  shape: [[9, 1], [9, 4], [12, 15], [12, 16], [12, 35], [8, 64], [6, 301]]
  values: [random, ties, extremes, negative, min]
cover: 2
