# One axis, neighbouring ones and distant ones, of odd and even lengths. After: a copy that counts elements for bytes, a
# middle element that is lost, and axes that are taken to be sorted.
op: reverse
matrix:
  dtype: [float32, int8, uint8, int16, int32, int64, bool, float16, bfloat16]
  shape: [[67], [4, 19], [3, 4, 5], [2, 3, 4, 9], [2, 3, 1, 2, 3], [2, 2, 3, 2, 2, 3]]
  axes: [[0], [1], [-1], [-2], [0, 1], [2, 1], [1, -1], [0, 2], [1, 2, 3]]
cover: 2
