# Whole and partial blocks, for one row and for several. After: the halves of a byte swapped, a scale of the wrong
# block, and zero points that are not packed by row.
op: matmul_nbits
matrix:
  shape: [[1, 32], [3, 40], [2, 2, 96], [1, 257]]
  columns: [1, 5, 17]
  bits: [2, 4, 8]
  block_size: [16, 32, 128]
  zeros: [false, true]
  bias: [false, true]
  int8_input: [false, true]
cover: 3
