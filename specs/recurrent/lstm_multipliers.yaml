# Thousands of gates and a fine cell state, so that a sum which is off by one shows. After: a multiplier that is wrong in
# its last bits.
op: lstm
matrix:
  dtype: [int8, int16]
  shape: [64, 2, 4]
  units: 32
  cell_scale: 0.0001220703125
  seed: [0, 1, 2, 3]
