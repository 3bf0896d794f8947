# Shapes of equal and unequal ranks. After: shapes that are aligned from the first axis, and a 1 that wins.
op: broadcast_args
matrix:
  dtype: [int32, int64]
  shape: [[1], [3], [4], [6]]
  b_shape: [[1], [2], [4], [5]]
