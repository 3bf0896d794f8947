# Rows, terms and columns around the block sizes of matrix kernels, transposed or not. After: a lost or repeated tail,
# and a special path for one row or for a constant.
op: batch_matmul
matrix:
  dtype: [float32, int8, int16]
  shape: [[1, 1], [1, 33], [3, 7], [4, 16], [2, 5, 9], [2, 9, 130], [17, 4], [2, 2, 1024]]
  columns: [1, 3, 4, 8, 17, 33]
  transpose_a: [false, true]
  transpose_b: [false, true]
  constant: [none, a, b]
cover: 2
