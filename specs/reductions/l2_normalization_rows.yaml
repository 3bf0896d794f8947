# Rows around the widths of vectors. After: a dropped tail, a total that carries over from the last row, a zero point
# that stays in, and a root or a logarithm that is too coarse.
op: [l2_normalization, log_softmax]
matrix:
  dtype: [float32, int8, uint8]
  shape: [[37, 2], [40, 3], [2, 9, 8], [2, 2, 3, 17], [2, 1, 2, 2, 33], [5, 64], [3, 1001]]
  values: [random, extremes, negative, ties]
  zero_point: [random, min, max]
exclude: [{values: negative, zero_point: min}]
cover: 2
