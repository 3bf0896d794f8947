# uint8 weights, which have a zero point. After: bytes read as signed, a weight offset that is dropped or kept in eight
# bits, and offsets folded into the bias without regard to padding.
op: conv
matrix:
  dtype: uint8
  batch: [1, 2]
  size: [[1, 1], [5, 6]]
  kernel: [1, 3, [2, 3]]
  stride: [1, 2]
  dilation: [1, 2]
  padding: [same, valid]
  channels: [1, 3, 8, 17]
  filters: [1, 5, 16, 19]
  zero_point: [random, min, max]
  filter_zero_point: [random, middle, min, max]
  values: [random, extremes, ties]
  multiplier: [fit, below_one, above_one]
  bias: [true, false]
  activation: [none, relu, relu6, relu_n1_to_1]
cover: 2
exclude:  # these would saturate nearly every output
  - {zero_point: [min, max], activation: [relu, relu6, relu_n1_to_1]}
  - {filter_zero_point: [min, max], activation: [relu, relu6, relu_n1_to_1]}
  - {values: extremes, multiplier: [below_one, above_one]}
