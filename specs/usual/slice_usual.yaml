# A part of each axis, and of both spatial ones.
op: slice
matrix:
  dtype: [float32, int8, int32]
  shape: [2, 4, 4, 4]
  begin: [0, [1, 0, 0, 0], [0, 1, 1, 0], [0, 0, 0, 1]]
  sizes: [-1, [1, -1, -1, -1], [-1, 2, 2, -1], [-1, -1, -1, 2]]
