# Windows of more than 255 values. After: 8-bit counts of taps, and kernels that take a window in several passes.
op: l2_pool
matrix:
  dtype: float32
  size: [[24, 25], [26, 27]]
  channels: 9
  kernel: [[17, 16], [24, 25]]
  stride: 3
  padding: [same, valid]
  values: [random, negative, extremes, min, max]
cover: 2
