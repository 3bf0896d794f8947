# Float inputs with integer weights. After: one scale for the whole batch, another rule for ties or for the zero point,
# inputs of one sign, and padding that is not the zero point.
op: fully_connected
matrix:
  weights_dtype: [int8, int4]
  shape: [[1, 1], [1, 16], [1, 33], [3, 7], [4, 64], [2, 3, 10]]
  units: [1, 4, 5, 16, 19]
  values: [random, extremes, ties, negative, max]
  weights_values: random
  per_channel: [false, true]
  bias: [true, false]
  activation: [none, relu6]
  asymmetric_input: [false, true]
cover: 2
exclude:
  - {values: extremes, activation: relu6}
