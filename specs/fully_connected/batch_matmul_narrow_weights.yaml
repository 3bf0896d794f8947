# int8 weights beside floats or int16. After: one scale for all rows of a, a row that is taken across a transposed a,
# and the scales of another batch where a is broadcast.
op: batch_matmul
matrix:
  dtype: [float32, int16]
  b_dtype: int8
  b_zero_point: 0
  shape: [[1, 16], [3, 21], [2, 4, 32], [2, 1, 3, 9]]
  columns: [1, 5, 16]
  b_batches: [[], [2]]
  transpose_a: [false, true]
  transpose_b: [false, true]
  asymmetric_input: [false, true]
  values: [random, ties, negative]
  constant: [b, none]
cover: 2
