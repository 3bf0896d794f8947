# The types of 2 bytes that the other specs leave out. After: a copy that takes the wrong width for them.
op: gather
matrix:
  dtype: [float16, bfloat16]
  shape: [[300], [2, 7, 3]]
  axis: [0, 1, -1]
  batch_dims: 0..1
  indices_dtype: [int32, int64]
cover: 2
