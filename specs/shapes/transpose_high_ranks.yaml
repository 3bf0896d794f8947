# Five and six axes. After: an order that is extended wrongly to a kernel's own rank.
op: transpose
matrix:
  dtype: [float32, int8, uint8, int16, int32]
  shape: [[2, 3, 2, 4, 3], [2, 3, 1, 2, 4, 3]]
  perm: [[0, 1, 2, 4, 3], [4, 2, 0, 3, 1], [0, 1, 3, 2, 4, 5], [5, 3, 1, 4, 0, 2]]
cover: all
