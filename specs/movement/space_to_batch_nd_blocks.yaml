# Blocks that are not square, with uneven pads. After: a copy that counts elements for bytes, the image taken as the
# outer index of the batch, and padding with a stored 0 for the zero point.
op: space_to_batch_nd
matrix:
  dtype: [float32, int8, uint8, int16, int32, int64, bool, float16, bfloat16]
  shape: [[1, 4, 4, 1], [2, 5, 7, 3], [1, 6, 3, 17], [1, 9, 2], [3, 5, 8]]
  block_shape: [[1, 1], [2, 2], [2, 3], [4, 1], [2], [3]]
  pads: [[], [[0, 1], [2, 0]], [[3, 2], [1, 1]], [[1, 0]], [[4, 3]]]
cover: 2
