# 2 to 16 terms. After: an input that is left out, a sum that saturates on the way, and a zero point that is subtracted
# too seldom or too often.
op: add_n
matrix:
  dtype: [float32, int32, int8]
  shape: [[], [7], [3, 17], [1, 129], [2, 3, 4, 5], [2, 2, 3, 2, 2, 3]]
  count: [2, 3, 5, 9, 16]
  values: [random, extremes]
  zero_point: [middle, random]
cover: 2
