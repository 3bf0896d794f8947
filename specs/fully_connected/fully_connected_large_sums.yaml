# Long rows and values at the ends of the range. After: a counter of 8 or 16 bits, pairs of products that saturate
# 16 bits, and a sum kept in float32.
op: fully_connected
matrix:
  dtype: [float32, int8]
  shape: [[2, 40], [3, 300], [1, 4100], [2, 33000]]
  units: [3, 8]
  values: [random, extremes, negative]
  weights_values: [random, extremes, negative]
  zero_point: [random, min, max]
  weights_zero_point: [0, 3]
cover: 2
