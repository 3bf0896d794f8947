# Boxes at the start, inside and at the end of each axis. After: a copy that counts elements for bytes, a size that is
# read as an end, and a -1 that forgets the begin.
op: slice
matrix:
  dtype: [float32, int8, uint8, int16, int32, int64, bool, float16, bfloat16]
  shape: [[67], [5, 19], [4, 5, 6], [4, 5, 4, 17], [4, 4, 5, 4, 4], [3, 3, 3, 3, 3, 4]]
  begin: [0, 1, 2, [0, 3], [3, 0, 1], [0, 1, 2, 0], [1, 0, 0, 9]]
  sizes: [-1, 1, 2, [-1, 16], [1, -1, 3], [-1, 3, 2, -1], [2, -1, -1, 8]]
cover: 2
