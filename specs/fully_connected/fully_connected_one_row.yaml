# A dense sweep with one row, which libraries give to a matrix-by-vector kernel of its own.
op: fully_connected
matrix:
  dtype: int8
  shape: [[1, 1..18]]
  units: 1..6
  values: ties
