# One shape, or a condition for each row or for all. After: a condition of one axis that is aligned with the last.
op: select
matrix:
  dtype: [float32, int8, uint8, int16, int32, int64, bool, float16, bfloat16]
  broadcasting: rows
  shape: [[7], [7, 7], [7, 2, 3, 4], [7, 2, 1, 2, 7]]
  condition_shape: [[], [7], [7, 7], [7, 2, 3, 4]]
cover: 2
