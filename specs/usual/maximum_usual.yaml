# Each usual broadcast.
op: [maximum, minimum, div, squared_difference, floor_div, floor_mod, pow, equal, not_equal, less, less_equal, greater,
  greater_equal]
matrix:
  dtype: [float32, int8, int32]
  shape: [2, 3, 2, 4]
  a_broadcast: [[], [-1], [0, 1, 2], [0, 1, 2, 3]]
  b_broadcast: [[], [-1], [0], [0, 1, 2], [0, 2, 3], [0, 1, 2, 3]]
exclude:
  - {a_broadcast: [[0, 1, 2], [0, 1, 2, 3]], b_broadcast: [[0], [0, 1, 2], [0, 2, 3], [0, 1, 2, 3]]}
  - {a_broadcast: [[-1], [0, 1, 2, 3]], b_broadcast: [[-1]]}
  - {a_broadcast: [[-1]], b_broadcast: [[0], [0, 2, 3], [0, 1, 2, 3]]}
