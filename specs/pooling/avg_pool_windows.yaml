# Two-dimensional windows as TFLite has them, square and not, with strides below and above the kernel. After: height
# and width swapped, the odd padding on the wrong side, and faults in the 2×2 and 3×3 paths.
op: [avg_pool, max_pool]
matrix:
  dtype: [float32, int8, uint8, int16]
  batch: 1..3
  size: [[5, 5], [6, 9], [8, 7]]
  channels: [1, 3, 8]
  kernel: [1, 2, 3, 5, [1, 3], [3, 1], [2, 4]]
  stride: [1, 2, 3, [1, 2], [4, 1]]
  padding: [same, valid]
cover: 3
