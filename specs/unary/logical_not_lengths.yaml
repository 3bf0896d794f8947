# Lengths around every SIMD width. After: tails that are skipped, and a complement of all eight bits.
op: logical_not
matrix:
  shape: [[], [3], [15..17], [3, 11], [2, 3, 4, 5], [2, 1, 3, 2, 2, 3], [2051]]
  seed: [0, 1]
