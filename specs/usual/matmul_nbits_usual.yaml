# One row and several, as a language model has them.
op: matmul_nbits
matrix:
  shape: [[1, 64], [4, 64]]
  columns: 8
  bits: [4, 8]
  zeros: [false, true]
  bias: [false, true]
  int8_input: [false, true]
