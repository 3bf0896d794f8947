# Depth multipliers against input depths, which libraries special-case in pairs. After: output channel m · C + c for c
# · M + m, and the tails of those paths.
op: depthwise_conv
matrix:
  dtype: [float32, int8, int16]
  batch: 2
  size: [4, 5]
  channels: [1, 2, 3, 4, 8, 12]
  depth_multiplier: [1, 2, 3, 4, 8, 16, 20, 32]
  kernel: [[2, 3]]
  stride: 1..2
  padding: same
  per_channel: true
cover: all
exclude:
  - {dtype: [float32, int16], stride: 2}
