# Each transposition and each shape of the addend. After: a factor that is ignored or put on the wrong part, and an
# addend along the wrong axis.
op: scaled_matmul
matrix:
  shape: [[1, 1], [3, 17], [9, 64]]
  columns: [1, 3, 17]
  transpose_a: [false, true]
  transpose_b: [false, true]
  alpha: [1, -0.75]
  beta: [1, 0, 2.5]
  addend: [none, scalar, row, column, matrix]
cover: 2
