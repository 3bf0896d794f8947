# Lengths in whole tiles, as in real models. After: a path for aligned shapes that lacks an option.
op: matmul_nbits
matrix:
  shape: [[1, 128], [16, 128]]
  columns: [128, 256]
  bits: [2, 4, 8]
  block_size: [32, 128]
  zeros: [false, true]
  bias: [false, true]
  int8_input: [false, true]
cover: 3
