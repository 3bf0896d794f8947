# Every kind of set of axes. After: a wrong stride between the terms, a negative or repeated axis that is misread, and
# a count that misses an axis.
op: mean
matrix:
  dtype: [float32, int8, int16]
  shape: [[7], [3, 5], [4, 3, 5], [2, 3, 4, 5], [2, 3, 1, 2, 3]]
  axes: [[0], [-1], [1], [0, 2], [2, 1], [1, -1], [1, 1], [0, 1, 2, 3]]
  keep_dims: [false, true]
cover: 2
