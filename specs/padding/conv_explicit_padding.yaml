# Stated, uneven padding in both layouts, some wider than the kernel. After: before and after swapped, and windows
# that lie wholly in the padding.
op: conv
matrix:
  dtype: [float32, int8]
  layout: [channels_last, channels_first]
  filter_layout: OIHW
  batch: 1..2
  size: [[5, 7], [6, 4]]
  channels: [1, 3]
  filters: 3
  kernel: [1, 3, [2, 3], [4, 1]]
  stride: [1, 2, [3, 1]]
  padding: [valid, same_lower, 1, [[0, 1], [2, 0]], [[3, 1], [1, 2]]]
cover: 3
