# Inputs and weights at the least of their type, which a converter avoids and a kernel may meet.
op: fully_connected
matrix:
  dtype: [int8, int16]
  shape: [[1, 32], [4, 67]]
  units: [4, 9]
  values: [-128..-127, -128..127]
  weights_values: [-128..-127, -128..127]
  zero_point: [middle, random]
cover: 3
