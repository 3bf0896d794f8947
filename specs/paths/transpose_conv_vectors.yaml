# Lengths that fill whole vectors, and that leave a tail after several, in every type.
op: transpose_conv
matrix:
  dtype: [float32, float16, bfloat16, int8, uint8, int16]
  batch: [1, 2]
  size: [[2, 8], [3, 9]]
  channels: [16, 19]
  filters: [16, 19]
  kernel: 2..4
  stride: 1..3
  padding: [valid, same, 1]
  output_padding: 0..1
  bias: [true, false]
cover: 2
