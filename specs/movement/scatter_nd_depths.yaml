# After: strides of the wrong axes, and elements that no index names being lost.
op: scatter_nd
matrix:
  dtype: [float32, int32, int64]
  shape: [[5], [3, 4], [2, 3, 4, 5]]
  index_depth: [1, 2, 4]
  slices: [1, 2, 5]
