# Repeats of each axis, and of all.
op: tile
matrix:
  dtype: [float32, int8, int32]
  shape: [[2, 3, 4], [1, 3, 1]]
  multiples: [2, [2, 1, 1], [1, 2, 1], [1, 1, 2]]
