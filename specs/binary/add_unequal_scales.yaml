# Scales that are equal, or up to 2^16 apart in either direction. After: too little headroom for the smaller operand,
# and a common scale taken from the wrong one.
op: [add, sub]
matrix:
  dtype: [int8, uint8, int16]
  shape: [3, 43]
  scale: &scales [0.0001220703125, 0.003, 0.0625, 0.7, 8.0]
  b_scale: *scales
  values: [random, ties]
cover: all
