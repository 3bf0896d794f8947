# Inputs and weights at the least of their type, which a converter avoids and a kernel may meet.
op: [conv, depthwise_conv]
matrix:
  dtype: int8
  size: [4, 5]
  channels: [16, 35]
  kernel: [1, 3]
  values: -128..-127
  filter_values: -128..-127
  zero_point: [middle, random]
