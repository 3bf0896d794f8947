# Lengths around every SIMD width, each kind of broadcast up to six axes, and the ends of each type with NaN. After:
# tails that are skipped, shortcuts that merge the wrong axes, and a comparison with the wrong sign or width.
op: maximum
matrix:
  dtype: [float32, int8, uint8, int16, int32, int64]
  shape: [[], [1], [7], [3, 15..17], [2, 33], [1, 129], [2, 3, 4, 5], [2, 3, 2, 3, 17], [2, 2, 3, 2, 2, 3]]
  a_broadcast: [[], [0], [-1], [1, 3]]
  b_broadcast: [[], [0], [-1], [0, 2], [0, 1]]
  values: [random, special, ties]
  constant: [none, a, b]
cover: 3
exclude:
  - {dtype: [int8, uint8, int16], values: special, shape: [[7], [1, 129]]}  # one value at an end would decide all
