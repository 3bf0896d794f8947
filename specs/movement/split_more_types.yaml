# The types of 1, 2 and 8 bytes that the other specs leave out. After: a copy that takes the wrong width for them.
op: split
matrix:
  dtype: [bool, float16, bfloat16]
  shape: [[48], [4, 6, 12]]
  axis: [0, 1, -1]
  num_splits: 2..3
cover: 2
