# Each axis of each rank, with indices of each rank and type. After: a copy that counts elements for bytes, an index
# that is read in the wrong width, and the first batch's indices taken for all.
op: gather
matrix:
  dtype: [float32, int8, uint8, int16, int32, int64, bool]
  shape: [[300], [5, 17], [2, 7, 3], [2, 3, 4, 9], [2, 2, 3, 2, 5]]
  axis: [0, 1, 2, 3, -1, -2]
  batch_dims: 0..2
  indices_shape: [[], [1], [9], [3, 4]]
  indices_dtype: [int32, int64]
  indices_values: [random, extremes]
  constant_indices: [false, true]
cover: 2
