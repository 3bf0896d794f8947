# Lengths around the vector widths, and each kind of broadcast up to six axes. After: tails that are skipped, and
# shortcuts that swap the operands but not their scales.
op: squared_difference
matrix:
  dtype: [float32, int32, int8, int16]
  shape: [[], [7], [3, 15..17], [1, 129], [2, 3, 4, 5], [2, 3, 2, 3, 17], [2, 2, 3, 2, 2, 3]]
  a_broadcast: [[], [0], [-1], [1, 3]]
  b_broadcast: [[], [0], [-1], [0, 2]]
  constant: [none, a, b]
cover: 2
