# Blocks of 1 to 4 in images that are not square. After: a copy that counts elements for bytes, rows and columns of a
# block swapped, and the channel taken as the outer index, as in PyTorch's pixel shuffle.
op: [space_to_depth, depth_to_space]
matrix:
  dtype: [float32, int8, uint8, int16, int32, int64, bool, float16, bfloat16]
  shape: [[1, 1, 1, 1], [1, 2, 3, 1], [2, 3, 2, 3], [1, 1, 5, 17], [3, 4, 1, 8]]
  block_size: 1..4
cover: 2
