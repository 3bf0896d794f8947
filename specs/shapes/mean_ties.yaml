# Many results on a tie, with counts whose reciprocal is inexact. After: the last bit of the divided multiplier.
op: mean
matrix:
  dtype: [int8, int16]
  shape: [[1, 2, 3, 131], [1, 2, 7, 131]]
  axes: [1, 2]
  keep_dims: [false, true]
  multiplier: [1, 3]
cover: all
