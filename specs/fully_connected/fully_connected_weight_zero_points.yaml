# Weights with a zero point, on one row and on several. After: a matrix-vector path that takes them to be symmetric.
op: fully_connected
matrix:
  dtype: int8
  shape: [[1, 19], [1, 32], [4, 19]]
  units: [5, 16]
  weights_zero_point: [-7, 3]
