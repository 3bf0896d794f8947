# The types of 1, 2 and 8 bytes that the other specs leave out. After: a copy that takes the wrong width for them.
op: concatenation
matrix:
  dtype: [bool, int64, float16, bfloat16]
  shape: [[5], [2, 3, 17]]
  axis: [0, 1, -1]
  count: 2..3
cover: 2
