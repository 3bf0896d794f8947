# Channel counts around SIMD widths. After: channel tails, and a bias or multiplier that is read from the wrong block.
op: transpose_conv
matrix:
  dtype: [float32, int8, int16, uint8]
  size: [2, 3]
  channels: [1, 4, 7, 16, 17, 33, 130]
  filters: [1, 3, 8, 9, 17, 35]
  kernel: [2, 3]
  stride: 2
  padding: same
  per_channel: [false, true]
cover: 2
exclude:
  - {dtype: uint8, per_channel: true}
