# Each usual broadcast, with a multiplier on either side of 1.
op: [add, sub, mul]
matrix:
  dtype: [float32, int8, uint8, int16, int32]
  shape: [2, 3, 2, 4]
  a_broadcast: [[], [-1], [0, 1, 2], [0, 1, 2, 3]]
  b_broadcast: [[], [-1], [0], [0, 1, 2], [0, 2, 3], [0, 1, 2, 3]]
  multiplier: [below_one, above_one]
exclude:
  - {a_broadcast: [[0, 1, 2], [0, 1, 2, 3]], b_broadcast: [[0], [0, 1, 2], [0, 2, 3], [0, 1, 2, 3]]}
  - {a_broadcast: [[-1], [0, 1, 2, 3]], b_broadcast: [[-1]]}
  - {a_broadcast: [[-1]], b_broadcast: [[0], [0, 2, 3], [0, 1, 2, 3]]}
