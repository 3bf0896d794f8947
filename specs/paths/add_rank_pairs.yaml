# Operands of different ranks, with lengths of 1 at either end.
op: [add, sub, mul, div, maximum, pow, less]
matrix:
  dtype: [float32, int8, int32]
  shape: [[5], [3, 1], [3, 5], [2, 1, 5], [2, 3, 1], [2, 2, 1, 1], [2, 2, 3, 5], [2, 2, 2, 3, 1], [2, 1, 2, 3, 5]]
  b_shape: [[], [1], [5], [3, 1], [1, 5], [2, 1, 1], [2, 3, 5], [2, 1, 3, 1], [2, 2, 1, 1, 5]]
cover: 2
