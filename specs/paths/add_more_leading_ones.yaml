# A smaller operand that has the higher rank, through leading axes of length 1.
op: [add, sub, mul, div, maximum, pow, less]
matrix:
  dtype: [float32, int8]
  shape: &shapes [[3, 5], [2, 3, 5], [1, 1, 5], [1, 1, 3, 1], [1, 2, 1, 5]]
  b_shape: *shapes
exclude:
  - {shape: [[3, 5], [2, 3, 5]], b_shape: [[3, 5], [2, 3, 5]]}
  - {shape: &ones [[1, 1, 5], [1, 1, 3, 1], [1, 2, 1, 5]], b_shape: *ones}
  - {dtype: int8, shape: [[2, 3, 5]]}
  - {dtype: int8, b_shape: [[2, 3, 5]]}
