op: mul
matrix:
  dtype: [int8, float32]
  shape: [[8, 8], [1, 4, 5, 7], [1, 24, 24, 16]]
  multiplier: [fit, below_one, power_of_two]
  values: [random, ties]
  scale: [random, decimal]
cover: all
