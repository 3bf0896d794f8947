# After: whole slices taken in place of elements, and indices of the wrong width.
op: gather_elements
matrix:
  dtype: [float32, int32, int64]
  shape: [[5], [3, 4], [2, 3, 4, 5]]
  axis: [0, 1, -1]
  picks: [1, 7]
  indices_dtype: [int32, int64]
cover: 3
