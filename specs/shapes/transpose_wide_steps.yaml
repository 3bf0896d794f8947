# Neighbours in a vector of 16 that come from, or go to, places over 255 elements apart. After: a gather or a scatter
# with 8-bit offsets.
op: transpose
matrix:
  dtype: [float32, int8, int16]
  shape: [[17, 3, 19], [2, 17, 3, 19]]
  perm: [[2, 0, 1], [1, 2, 0], [2, 1, 0], [0, 3, 1, 2], [0, 2, 3, 1], [3, 2, 1, 0]]
cover: all
