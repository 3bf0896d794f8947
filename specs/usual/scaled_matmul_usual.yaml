# Each transposition, with each kind of addend.
op: scaled_matmul
matrix:
  shape: [3, 4]
  columns: 5
  transpose_a: [false, true]
  transpose_b: [false, true]
  alpha: [1, 0.5]
  beta: [1, 0]
  addend: [none, row, matrix]
