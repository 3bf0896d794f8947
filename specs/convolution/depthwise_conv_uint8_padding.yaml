# uint8 in each layout and mode of padding. After: padding with a stored 0, and ends of the range that are taken as
# signed.
op: depthwise_conv
matrix:
  dtype: uint8
  size: [4, 5]
  channels: 3
  depth_multiplier: 2
  kernel: 3
  stride: 2
  padding: [same_lower, [[2, 0], [1, 2]]]
  pad_mode: [zero, constant, max_negative, max_positive, edge, reflect, symmetric, wrap]
  value: [0.5, -1]
  activation: [none, relu, relu_n1_to_1]
  layout: [channels_last, channels_first]
  filter_layout: [1HWO, HWCM, CMHW]
cover: 2
