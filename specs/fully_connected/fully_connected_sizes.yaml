# Rows, depths and units around the block sizes of matrix kernels. After: a lost or repeated tail, and a special path
# for one row.
op: fully_connected
matrix:
  dtype: [float32, int8, int16]
  batch: [1, 2, 3, 4, 5, 9]
  size: [[]]
  channels: [1, 2, 3, 4, 7, 8, 9, 15, 16, 17, 31, 33, 64, 127, 130, 257]
  units: [1, 2, 3, 4, 5, 8, 9, 16, 17, 33]
  bias: [true, false]
  per_channel: [false, true]
cover: 2
