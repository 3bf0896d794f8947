# Inputs of every rank, cut into rows along the last axis or across it. After: a row count taken from the wrong axis.
op: fully_connected
matrix:
  dtype: [float32, int8, int16]
  shape: [[12], [2, 6], [2, 3, 4], [1, 2, 2, 6], [2, 1, 3, 1, 4]]
  row_length: [4, 6, 12]
  units: 5
