# Indices into one to all axes, of each type. After: a copy that counts elements for bytes, an index that is read in the
# wrong width, and strides of the wrong axes.
op: gather_nd
matrix:
  dtype: [float32, int8, uint8, int16, int32, int64, bool, float16, bfloat16]
  shape: [[300], [5, 17], [2, 7, 3], [3, 2, 4, 9], [2, 3, 3, 2, 5]]
  index_depth: 1..5
  indices_shape: [[], [1], [9], [3, 4]]
  indices_dtype: [int32, int64, int16]
  indices_values: [random, extremes]
  constant_indices: [false, true]
cover: 2
