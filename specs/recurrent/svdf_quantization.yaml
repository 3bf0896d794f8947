# Zero points, and values at the ends of the range. After: a wrong rounding in either rescaling, a newest entry that
# wraps where it should saturate, and an int8 state whose zero point is ignored.
op: svdf
matrix:
  dtype: int8
  state_dtype: [int16, int8]
  shape: [4, 12]
  units: 16
  rank: [1, 2]
  memory: 6
  activation: [none, relu]
  zero_point: [random, min, max]
  state_zero_point: [middle, random]
  output_zero_point: [fit, min]
  values: [random, extremes, ties]
cover: 2
