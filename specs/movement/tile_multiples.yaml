# Repeats on each axis. After: a copy that counts elements for bytes, and each element repeated where the whole should
# be.
op: tile
matrix:
  dtype: [float32, int8, uint8, int16, int32, int64, bool, float16, bfloat16]
  shape: [[1], [17], [3, 5], [2, 1, 3], [2, 3, 2, 5], [2, 1, 2, 2, 3], [1, 2, 1, 2, 1, 2]]
  multiples: [1, 2, [67], [1, 3], [4, 1], [2, 5, 1], [1, 2, 1, 3], [3, 1, 1, 1]]
cover: 2
exclude:  # one value throughout
  - {dtype: [int8, uint8, int16], shape: [[1]]}
