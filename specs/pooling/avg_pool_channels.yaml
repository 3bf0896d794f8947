# Channel counts around SIMD widths and block sizes, in windows and over the whole input. After: channel tails, and
# accumulators that are not reset between blocks.
op: [avg_pool, max_pool]
matrix:
  dtype: [float32, int8, uint8, int16]
  batch: 1..2
  size: [4, 4]
  channels: [1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65, 124, 125, 127, 128, 129, 255, 256, 257]
  kernel: [2, 3, 4]
  stride: 1..2
  padding: [same, valid]
cover: 2
