# The types of 1, 2 and 8 bytes that the other specs leave out. After: a copy that takes the wrong width for them.
op: strided_slice
matrix:
  dtype: [bool, int64, float16, bfloat16]
  shape: [[5, 19]]
  begin: [[0, 1], [-1, 17]]
  end: [[5, 19], [0, 2]]
  strides: [[1, 1], [2, 3], [-1, -2]]
  shrink_axes: [[], [0]]
cover: 2
