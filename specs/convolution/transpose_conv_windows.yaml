# Kernels shorter than the stride, equal to it and longer. After: overlaps that overwrite instead of adding, gaps that
# lack the bias, odd padding on the wrong side, and swapped axes.
op: transpose_conv
matrix:
  dtype: [float32, int8, int16, uint8]
  batch: [1, 2]
  size: [[1, 1], [1, 5], [4, 1], [3, 4]]
  channels: 3
  filters: 2
  kernel: [1, 2, 3, 4, [2, 5], [3, 1]]
  stride: [1, 2, 3, [1, 2], [4, 2]]
  padding: [valid, same]
  bias: [true, false]
cover: 2
