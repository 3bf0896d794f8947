# A value, a row, a column and a plane.
op: broadcast_to
matrix:
  dtype: [float32, int8, int32]
  shape: [2, 3, 4]
  x_broadcast: [[0], [1], [2], [0, 1], [1, 2]]
  new_axes: 0..1
