# Float inputs with int8 weights. After: one scale for the whole batch, another rule for ties, and a zero point that is
# also applied to the gaps.
op: transpose_conv
matrix:
  weights_dtype: int8
  batch: [1, 3]
  size: [3, 4]
  channels: [1, 8, 17]
  filters: [1, 5]
  kernel: [2, 3]
  stride: [1, 2]
  padding: [same, valid]
  values: [random, extremes, ties, negative]
  filter_values: random
  per_channel: [false, true]
  bias: [true, false]
  activation: [none, relu6]
cover: 2
exclude:
  - {values: extremes, activation: relu6}
