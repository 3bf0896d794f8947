# One infinity of each sign and one NaN. They must reach the outputs that read them, and no others.
op: [conv, depthwise_conv]
matrix:
  size: [7, 9]
  channels: 5
  kernel: [1, 2]
  padding: same
  values: non_finite
  filter_values: random
