# The usual blocks, with one channel and with several.
op: [depth_to_space, space_to_depth]
matrix:
  dtype: [float32, int8, int32]
  shape: [[1, 4, 4, 4], [2, 4, 4, 16], [1, 3, 6, 9], [1, 3, 3, 18]]
  block_size: 2..4
