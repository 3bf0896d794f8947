# Stated, uneven padding in both layouts, some wider than the kernel. After: before and after swapped, and windows
# that lie wholly in the padding.
op: depthwise_conv
matrix:
  dtype: [float32, int8]
  layout: [channels_last, channels_first]
  batch: 1..2
  size: [[5, 7], [6, 4]]
  channels: [1, 3]
  depth_multiplier: 2
  kernel: [1, 3, [2, 3], [4, 1]]
  stride: [1, 2, [3, 1]]
  padding: [valid, same_lower, 1, [[0, 1], [2, 0]], [[3, 1], [1, 2]]]
cover: 3
