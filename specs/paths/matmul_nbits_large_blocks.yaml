# Blocks as long as a row.
op: matmul_nbits
matrix:
  shape: [[1, 1024], [3, 600]]
  columns: 5
  bits: [4, 8]
  block_size: [64, 256, 512]
cover: 2
