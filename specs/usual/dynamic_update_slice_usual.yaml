# A step of a cache.
op: dynamic_update_slice
matrix:
  dtype: [float32, int8, int32]
  shape: [1, 4, 2, 4]
  update_shape: [[1, 1, 2, 4], [1, 2, 2, 4], [1, 4, 1, 4], [1, 4, 2, 1]]
