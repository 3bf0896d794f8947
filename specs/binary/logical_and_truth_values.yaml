# Truth values in each kind of broadcast up to six axes. After: tails that are skipped, and a true that is not stored as
# 1.
op: [logical_and, logical_or, equal, not_equal]
matrix:
  dtype: bool
  shape: [[], [7], [3, 15..17], [1, 129], [2, 3, 4, 5], [2, 3, 2, 3, 17], [2, 2, 3, 2, 2, 3]]
  a_broadcast: [[], [0], [-1], [1, 3]]
  b_broadcast: [[], [0], [-1], [0, 2]]
  constant: [none, a, b]
cover: 2
