# Every type between shapes of every rank. After: a copy that counts elements for bytes.
op: reshape
matrix:
  dtype: [float32, int8, uint8, int16, int32]
  shape: &shapes [[120], [10, 12], [4, 5, 6], [2, 3, 4, 5], [1, 2, 3, 4, 5], [5, 1, 4, 1, 3, 2]]
  output_shape: *shapes
cover: 2
