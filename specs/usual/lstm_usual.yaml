# One step and several, one batch and several, in both orders.
op: lstm
matrix:
  dtype: [float32, int8]
  shape: [[1, 1, 4], [1, 3, 4], [2, 3, 4]]
  units: 4
  time_major: [false, true]
