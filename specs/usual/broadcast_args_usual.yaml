# Equal and unequal ranks.
op: broadcast_args
matrix:
  dtype: [int32, int64]
  shape: [[2], [4]]
  b_shape: [[1], [4]]
