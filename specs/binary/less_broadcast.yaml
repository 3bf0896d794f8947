# Lengths around every SIMD width, and each kind of broadcast up to six axes. After: tails that are skipped, shortcuts
# that swap the operands but not the comparison, `<=` for `<`, and a true that is not stored as 1.
op: [less, less_equal, greater, greater_equal, equal, not_equal]
matrix:
  dtype: [float32, int8, uint8, int32, int64]
  shape: [[], [7], [3, 15..17], [2, 33], [1, 129], [2, 3, 4, 5], [2, 3, 2, 3, 17], [2, 2, 3, 2, 2, 3]]
  a_broadcast: [[], [0], [-1], [1, 3]]
  b_broadcast: [[], [0], [-1], [0, 2], [0, 1]]
  values: [random, special, ties]
  constant: [none, a, b]
cover: 2
