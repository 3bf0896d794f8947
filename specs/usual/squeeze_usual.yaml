# Each axis, and all.
op: squeeze
matrix:
  dtype: [float32, int8, int32]
  shape: [[1, 1, 1, 4], [2, 4, 1, 1]]
  axes: [[], [0], [1, 2], [2, 3], [-1]]
