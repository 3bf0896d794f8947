# Few terms, so that both results occur. After: a wrong stride between the terms, and `or` in place of `and`.
op: reduce_all
matrix:
  dtype: bool
  shape: [[2, 37], [19, 2, 2], [2, 9, 2, 3]]
  axes: [[0], [-1], [0, 2], [2, 1]]
  keep_dims: [false, true]
cover: 2
