# float16, uint8 and plain integers. After: a sum in float16, uint8 read as signed, and a quotient that is rounded down
# or to the nearest.
op: mean
matrix:
  dtype: [float16, uint8, int32, int64]
  shape: [[2, 3, 4, 19], [1, 7, 7, 32], [3, 2, 5, 8]]
  axes: [[1, 2], [-1], [0], [0, 2]]
  keep_dims: [false, true]
  values: [random, negative, ties]
cover: 2
