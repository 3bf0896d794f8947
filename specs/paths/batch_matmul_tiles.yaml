# Lengths in whole tiles, as in real models. After: a path for aligned shapes that lacks an option.
op: batch_matmul
matrix:
  dtype: [float32, float16, int8]
  shape: [[1, 64], [2, 32, 64]]
  columns: 128
  transpose_a: [false, true]
  transpose_b: [false, true]
