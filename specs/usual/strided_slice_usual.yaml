# Whole axes, crops, every second element and reversals, from either end.
op: strided_slice
matrix:
  dtype: [float32, int8]
  shape: [2, 4, 4, 4]
  begin: [[0, 0, 0, 0], [0, 1, 1, 0], [0, 0, 0, 1], [-1, -1, -1, -1], [0, -3, -9, 0], [9, 9, 9, 9]]
  end: [[2, 4, 4, 4], [2, 3, 3, 4], [2, -1, 9, -1], [-9, -9, -9, -9], [-3, 0, 0, 0]]
  strides: [1, [1, 2, 2, 1], [1, 1, 1, 2], -1, -2]
