# Orders of one to four axes. After: the inverse order, and neighbours that are merged although they part.
op: transpose
matrix:
  dtype: [float32, int8, uint8, int16, int32]
  shape: [[5], [9, 19], [16, 4], [2, 3, 4], [2, 3, 4, 5], [1, 5, 1, 3]]
  perm: [[0], [0, 1], [1, 0], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0],
         [0, 3, 1, 2], [0, 2, 3, 1], [0, 2, 1, 3], [2, 3, 0, 1], [3, 2, 1, 0], [1, 3, 0, 2]]
cover: 2
