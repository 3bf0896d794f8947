# Matrices, vectors and batches, each transposed or not.
op: batch_matmul
matrix:
  dtype: [float32, int8, int16]
  shape: [[1, 8], [4, 8], [2, 4, 8], [2, 3, 4, 8]]
  b_batches: [[], [2], [2, 1]]
  columns: [1, 4]
  transpose_a: [false, true]
  transpose_b: [false, true]
exclude:
  - {dtype: int16, columns: 1}
  - {shape: [[2, 3, 4, 8]], b_batches: [[2]]}
  - {shape: [[1, 8]], b_batches: [[2, 1]]}
