# Float inputs with int8 weights, in sums of hundreds of products, where adding them in float32 shows.
op: transpose_conv
matrix:
  weights_dtype: int8
  size: [[4, 4]]
  channels: [16, 64]
  filters: 8
  kernel: 3
  stride: [1, 2]
  per_channel: [false, true]
