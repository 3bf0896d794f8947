# Other ranks. After: indices that land on the wrong axis when a kernel extends the shape to its own rank.
op: strided_slice
matrix:
  dtype: [float32, int8, uint8, int16, int32]
  shape: [[9], [3, 4, 5], [2, 3, 4, 3, 5]]
  begin: [[1], [1, 0, 2], [0, 1, 0, 1, 2]]
  end: [[8], [3, 3, 5], [2, 3, 3, 3, 5]]
  strides: [1, 2]
cover: all
