# Images, with axes that are dropped. After: a dropped axis that reads its end or stride, and a fast copy of rows that
# are not whole.
op: strided_slice
matrix:
  dtype: [float32, int8, uint8, int16, int32]
  shape: [2, 5, 4, 6]
  begin: [[0, 0, 0, 0], [1, 1, 0, 2], [0, -1, -3, 1]]
  end: [[2, 5, 4, 6], [2, 5, 3, -1]]
  strides: [1, [1, 2, 2, 1], [1, 1, 1, 2]]
  shrink_axes: [[], [0], [1], [-1], [1, 2], [0, 1, 2, 3]]
cover: 2
