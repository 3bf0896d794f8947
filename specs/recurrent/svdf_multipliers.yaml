# Thousands of new int16 entries, of which a few lie right at a rounding boundary. After: a multiplier that is wrong in
# its last bits.
op: svdf
matrix:
  dtype: int8
  shape: [64, 4]
  units: 64
  memory: 1
  activation: relu
  output_zero_point: min
  seed: [0, 1, 2, 3, 4, 5]
