# Lengths around every SIMD width, alone and as the inner run of a broadcast. After: tails that are skipped, overrun
# or rounded differently.
op: [add, sub, mul]
matrix:
  dtype: [float32, int8, uint8, int16, int32]
  shape: [[3, 1..9], [3, 15..17], [3, 24], [3, 31..33], [3, 63..65], [1, 127..129], [1, 255..257]]
  a_broadcast: [[], [1]]
  b_broadcast: [[], [0], [1]]
cover: all
exclude:
  - {a_broadcast: [[1]], b_broadcast: [[0], [1]]}
  - {dtype: [uint8, int16, int32], a_broadcast: [[1]]}
  - {dtype: [uint8, int16, int32], b_broadcast: [[0], [1]]}
