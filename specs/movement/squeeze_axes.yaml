# Some or all axes of length 1. After: a copy that counts elements for bytes, and all such axes dropped where only some
# are named.
op: squeeze
matrix:
  dtype: [float32, int8, uint8, int16, int32, int64, bool, float16, bfloat16]
  shape: [[1], [67], [1, 5, 1], [1, 1, 3, 1], [1, 2, 1, 9], [1, 2, 1, 3, 2, 1]]
  axes: [[], [0], [-1], [2, 0], [0, -1]]
cover: 2
