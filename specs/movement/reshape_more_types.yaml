# The types of 1, 2 and 8 bytes that the other specs leave out. After: a copy that takes the wrong width for them.
op: reshape
matrix:
  dtype: [bool, int64, float16, bfloat16]
  shape: [[120], [2, 3, 4, 5]]
  output_shape: [[10, 12], [5, 1, 4, 1, 3, 2]]
