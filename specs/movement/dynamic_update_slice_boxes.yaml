# Updates from one element to the whole, at starts inside the axes and beyond both ends. After: a copy that counts
# elements for bytes, a start that is not clamped, and an int64 start that is cut to 32 bits.
op: dynamic_update_slice
matrix:
  dtype: [float32, int8, uint8, int16, int32, int64, bool, float16, bfloat16]
  shape: [[67], [5, 19], [4, 5, 6], [2, 7, 3, 8], [2, 3, 4, 2, 3], [2, 2, 3, 2, 2, 3]]
  update_shape: [[1], [33], [67], [2, 17], [5, 1], [2, 3, 4], [1, 1, 6], [2, 1, 3, 8], [1, 3, 2, 5], [1, 2, 2, 2, 2], [1, 2, 2, 1, 2, 2]]
  start_dtype: [int32, int64]
  start_values: [random, extremes]
cover: 2
