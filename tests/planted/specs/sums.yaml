op: add
matrix:
  dtype: int8
  shape: [[2, 4], [3, 7], [4, 16], [5, 9], [2, 3, 5, 7], [2, 4, 4, 8]]
  b_broadcast: [[], [0], [1]]
  activation: [none, relu]
  multiplier: [fit, above_one]
  values: [random, extremes]
  seed: 0..3
cover: 2
