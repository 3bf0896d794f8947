# A dense sweep of widths, kernels, strides and depths at height 1. After: faults in the 1×N paths of SIMD libraries,
# which show for a few combinations only.
op: conv
matrix:
  dtype: int8
  size: [[1, 1..8]]
  channels: [1, 2, 3, 4, 8]
  filters: 5
  kernel: [[1, 1..5]]
  stride: [[1, 1..3]]
  padding: [same, valid]
  per_channel: true
cover: all
exclude:
  - {channels: [1, 3, 8], kernel: [1, 5]}
