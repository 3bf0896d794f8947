# Counts of output channels around SIMD widths and block sizes. After: tails, and per-channel tables that are read at
# the wrong offset.
op: conv
matrix:
  dtype: [float32, int8, int16]
  batch: 1..3
  size: [3, 4]
  channels: [2, 4]
  filters: [1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65, 124, 125, 127, 128, 129, 255, 256, 257]
  kernel: [1, 3]
  padding: same
  per_channel: [false, true]
cover: 2
