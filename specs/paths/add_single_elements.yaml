# An operand of one element, in each rank up to the other's.
op: [add, sub, mul, div, maximum, pow, less]
matrix:
  dtype: float32
  shape: &shapes [[2, 3], [2, 3, 5], [2, 2, 3, 5], [1, 1], [1, 1, 1], [1, 1, 1, 1]]
  b_shape: *shapes
exclude:
  - {shape: &several [[2, 3], [2, 3, 5], [2, 2, 3, 5]], b_shape: *several}
  - {shape: &one [[1, 1], [1, 1, 1], [1, 1, 1, 1]], b_shape: *one}
  - {shape: [[2, 3]], b_shape: [[1, 1, 1], [1, 1, 1, 1]]}
  - {b_shape: [[2, 3]], shape: [[1, 1, 1], [1, 1, 1, 1]]}
