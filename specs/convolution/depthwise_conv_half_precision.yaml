# The 16-bit floats, summed in float32 and rounded once. After: partial sums that are kept in the narrow type.
op: depthwise_conv
matrix:
  dtype: [float16, bfloat16]
  size: [6, 7]
  channels: [1, 8, 19]
  depth_multiplier: [1, 2]
  kernel: [3, 5]
  stride: [1, 2]
  padding: [valid, same]
  activation: [none, relu6]
cover: 2
