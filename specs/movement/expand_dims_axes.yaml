# Each place of the new axis. After: a copy that counts elements for bytes, and a negative axis that is counted from the
# input's rank.
op: expand_dims
matrix:
  dtype: [float32, int8, uint8, int16, int32, int64, bool, float16, bfloat16]
  shape: [[], [67], [3, 5], [2, 3, 4], [2, 3, 2, 9], [2, 1, 3, 2, 2]]
  axis: [0, 1, 3, -1, -2]
cover: 2
