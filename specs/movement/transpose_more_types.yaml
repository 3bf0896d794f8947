# The types of 1, 2 and 8 bytes that the other specs leave out. After: a copy that takes the wrong width for them.
op: transpose
matrix:
  dtype: [bool, int64, float16, bfloat16]
  shape: [[9, 19], [2, 3, 4], [2, 3, 4, 5]]
  perm: [[1, 0], [2, 0, 1], [0, 2, 1], [0, 3, 1, 2]]
