# Float inputs with integer weights. After: one scale for the whole batch, another rule for ties or for the zero point,
# inputs of one sign, and padding that is not the zero point.
op: depthwise_conv
matrix:
  weights_dtype: [int8, int4]
  batch: [1, 2]
  size: [[1, 1], [5, 6]]
  kernel: [1, 3, [2, 3]]
  stride: [1, 2]
  dilation: [1, 2]
  padding: [same, valid]
  channels: [1, 3, 8, 17]
  depth_multiplier: [1, 2, 3]
  values: [random, extremes, ties, negative, max]
  filter_values: random
  per_channel: [false, true]
  bias: [true, false]
  activation: [none, relu6]
cover: 2
exclude:
  - {values: extremes, activation: relu6}
