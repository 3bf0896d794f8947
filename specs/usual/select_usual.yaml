# Each operand whole, by row, or as one value.
op: select
matrix:
  dtype: [float32, int8, int32]
  shape: [3, 8]
  condition_broadcast: [[], [-1], [0]]
  a_broadcast: [[], [0, 1]]
  b_broadcast: [[], [0, 1]]
