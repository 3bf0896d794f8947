# Lengths around every SIMD width, and each way to share slopes. After: tails that are skipped, a slope taken from the
# wrong channel, and shortcuts that hold only for one slope per channel.
op: prelu
matrix:
  dtype: [float32, int8, uint8, int16]
  shape: [[], [7], [3, 15..17], [2, 3, 33], [2, 3, 4, 5], [1, 4, 4, 16], [2, 3, 2, 3, 5]]
  shared_axes: [[], [0], [-1], [0, 1, 2], [0, 2, 3]]
  alpha_rank: [0, 1, 3, 6]
  alpha_constant: [true, false]
  values: [random, special]
  alpha_values: random
cover: 2
