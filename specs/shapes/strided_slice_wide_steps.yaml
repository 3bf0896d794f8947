# Neighbours in a vector of 16 that come from places over 255 elements apart. After: a gather with 8-bit offsets.
op: strided_slice
matrix:
  dtype: [float32, int8, int16]
  shape: [2, 400]
  begin: [[0, 1], [0, 398]]
  end: [[2, 400], [2, 0]]
  strides: [[1, 19], [1, -19]]
cover: all
exclude:
  - {begin: [[0, 1]], strides: [[1, -19]]}
  - {begin: [[0, 398]], strides: [[1, 19]]}
