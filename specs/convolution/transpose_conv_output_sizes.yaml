# Every output size that a stride of 3 allows. After: padding that is worked out from the input instead of the output,
# and last rows that are left unwritten.
op: transpose_conv
matrix:
  dtype: [float32, int8, int16, uint8]
  size: [3, 2]
  channels: 2
  filters: 3
  kernel: [2, 3, 5]
  stride: 3
  padding: [same, valid]
  output_size: [[7, 4], [8, 6], [9, 5], [11, 10], [13, 8]]
cover: all
