# Each usual broadcast.
op: [logical_and, logical_or]
matrix:
  shape: [2, 3, 2, 4]
  a_broadcast: [[], [-1], [0, 1, 2], [0, 1, 2, 3]]
  b_broadcast: [[], [-1], [0], [0, 1, 2], [0, 2, 3], [0, 1, 2, 3]]
exclude:
  - {a_broadcast: [[0, 1, 2], [0, 1, 2, 3]], b_broadcast: [[0], [0, 1, 2], [0, 2, 3], [0, 1, 2, 3]]}
  - {a_broadcast: [[-1], [0, 1, 2, 3]], b_broadcast: [[-1]]}
  - {a_broadcast: [[-1]], b_broadcast: [[0], [0, 2, 3], [0, 1, 2, 3]]}
