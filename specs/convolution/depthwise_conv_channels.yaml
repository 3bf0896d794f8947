# Channel counts around SIMD widths and block sizes, with and without a bias. After: channel tails, and a bias or
# multiplier that is read from the wrong block.
op: depthwise_conv
matrix:
  dtype: [float32, int8, int16]
  size: [3, 4]
  channels: [1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65, 124, 125, 127, 128, 129, 255, 256, 257]
  depth_multiplier: 1
  kernel: [1, 3]
  padding: same
  bias: [true, false]
  per_channel: true
cover: all
exclude:
  - {dtype: [float32, int16], kernel: 1, bias: false}
  - {dtype: int16, kernel: 1}
