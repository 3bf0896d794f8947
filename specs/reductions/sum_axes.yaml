# Every kind of set of axes. After: a wrong stride between the terms, and a negative or repeated axis that is misread.
op: [sum, reduce_max, reduce_min, reduce_prod]
matrix:
  dtype: [float32, int8, int32]
  shape: [[7], [3, 5], [4, 3, 2], [2, 3, 2, 2], [2, 3, 1, 2, 3], [2, 1, 2, 3, 2, 2]]
  axes: [[0], [-1], [1], [0, 2], [2, 1], [1, 1], [0, 1, 2, 3]]
  keep_dims: [false, true]
cover: 2
