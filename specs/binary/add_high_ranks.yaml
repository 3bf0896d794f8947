# Five and six axes, with broadcasting that lets no two neighbours merge. After: loops that stop at four axes.
op: [add, sub, mul]
matrix:
  dtype: [float32, int8, uint8, int16, int32]
  shape: [[2, 3, 2, 3, 4], [2, 2, 3, 2, 2, 3]]
  a_broadcast: [[], [0], [0, 2, 4]]
  b_broadcast: [[], [1, 3], [-1]]
cover: all
exclude:
  - {dtype: [uint8, int16, int32], a_broadcast: [[0]]}
