# Ends inside, at and past an axis, in both directions. After: an index that is not wrapped or not clamped, and a
# length that rounds down.
op: strided_slice
matrix:
  dtype: [float32, int8, uint8, int16, int32]
  shape: [3, 11]
  begin: [[0, 0], [1, 2], [-2, -3], [-9, -99], [2, 10], [9, 99]]
  end: [[3, 11], [-1, -1], [9, 99], [0, 1], [-4, -12]]
  strides: [1, [2, 3], [1, 20], -1, [-2, -4]]
cover: 2
