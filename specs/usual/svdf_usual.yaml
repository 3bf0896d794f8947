# The ranks of models that spot keywords.
op: svdf
matrix:
  dtype: [float32, int8]
  shape: [[1, 8], [2, 8]]
  units: 4
  rank: 1..2
  memory: 4
  activation: relu
  state_zero_point: 0
  output_zero_point: [min]
