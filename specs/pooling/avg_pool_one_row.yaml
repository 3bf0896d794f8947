# A dense sweep of widths, kernels and strides at height 1. After: window bounds that are wrong for a few combinations
# only, as when the kernel is wider than the input.
op: [avg_pool, max_pool]
matrix:
  dtype: [float32, int8]
  size: [[1, 1..6]]
  channels: 5
  kernel: [[1, 1..5]]
  stride: [[1, 1..3]]
  padding: [same, valid]
cover: all
