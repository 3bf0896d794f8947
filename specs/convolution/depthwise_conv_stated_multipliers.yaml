# Multipliers that the case states, and that its scales do not give. After: a kernel that works out its own.
op: depthwise_conv
matrix:
  dtype: [int8, int16]
  size: [[4, 3]]
  channels: 3
  kernel: 2
  multiplier: 0.01
  quantized_multiplier: [[1518500250], [1073741824, 2147483647, 1300000001]]
  shift: [[-7], [-6, -8, -7]]
cover: 2
