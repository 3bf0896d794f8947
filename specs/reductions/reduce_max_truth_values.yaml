# The greatest and the least of truth values. After: a first value that is neither true nor false.
op: [reduce_max, reduce_min]
matrix:
  dtype: bool
  shape: [[2, 3], [3, 2, 2], [4, 17]]
  axes: [[0], [-1]]
  values: [random, min, max]
  keep_dims: [false, true]
cover: 2
