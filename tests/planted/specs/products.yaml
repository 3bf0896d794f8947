op: mul
matrix:
  dtype: int8
  shape: [[7], [16], [37], [4, 16], [3, 25], [1, 4, 4, 8], [2, 3, 5, 7], [300]]
  activation: [none, relu]
  multiplier: [fit, power_of_two, below_one]
  values: [random, ties, extremes]
cover: 2
