# The blocks that stand in for a dilation.
op: [space_to_batch_nd, batch_to_space_nd]
matrix:
  dtype: [float32, int8, int32]
  shape: [[4, 4, 4, 3], [8, 4, 4, 1], [4, 4, 3]]
  block_shape: [[2, 2], [1, 2], [2]]
