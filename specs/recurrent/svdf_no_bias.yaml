# Small sums with no bias, of which each unit shows. After: a sum that does not start at 0.
op: svdf
matrix:
  dtype: int8
  shape: [4, 3]
  units: 32
  memory: 2
  activation: relu
  bias: false
  state_dtype: [int16, int8]
  state_zero_point: 0
  output_zero_point: min
  multiplier: 0.3
