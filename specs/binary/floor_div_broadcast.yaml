# Lengths around the vector widths, and each kind of broadcast up to six axes. After: tails that are skipped, shortcuts
# that swap the operands, and C's division, which rounds toward zero.
op: [floor_div, floor_mod]
matrix:
  dtype: [float32, int8, int16, int32]
  values: [random, ties, extremes]
  shape: [[], [7], [3, 15..17], [1, 129], [2, 3, 4, 5], [2, 3, 2, 3, 17], [2, 2, 3, 2, 2, 3]]
  a_broadcast: [[], [0], [-1], [1, 3]]
  b_broadcast: [[], [0], [-1], [0, 2]]
  constant: [none, a, b]
cover: 2
