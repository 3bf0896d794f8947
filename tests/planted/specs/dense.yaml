op: fully_connected
matrix:
  dtype: int8
  shape: [[1, 4], [2, 7], [3, 16], [1, 21], [4, 32], [2, 10], [1, 12]]
  units: [1, 5, 16, 19]
  bias: [true, false]
  per_channel: [false, true]
  activation: [none, relu]
  multiplier: [fit, power_of_two, below_one]
  values: [random, ties, extremes]
  seed: 0..2
cover: 2
