# uint8 weights, which have a zero point. After: bytes read as signed, a weight offset that is dropped or kept in eight
# bits, and offsets folded into the bias without regard to padding.
op: fully_connected
matrix:
  dtype: uint8
  shape: [[1, 1], [1, 16], [1, 33], [3, 7], [4, 64], [2, 3, 10]]
  units: [1, 4, 5, 16, 19]
  zero_point: [random, min, max]
  weights_zero_point: [random, middle, min, max]
  values: [random, extremes, ties]
  multiplier: [fit, below_one, above_one]
  bias: [true, false]
  activation: [none, relu, relu6, relu_n1_to_1]
cover: 2
exclude:  # these would saturate nearly every output
  - {zero_point: [min, max], activation: [relu, relu6, relu_n1_to_1]}
  - {weights_zero_point: [min, max], activation: [relu, relu6, relu_n1_to_1]}
  - {values: extremes, multiplier: [below_one, above_one]}
