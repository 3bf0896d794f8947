# A dense sweep of widths, kernels, strides and depths at height 1. After: faults in the 1×N paths of SIMD libraries,
# which show for a few combinations only.
op: depthwise_conv
matrix:
  dtype: int8
  size: [[1, 1..7]]
  channels: [3, 8]
  depth_multiplier: 1
  kernel: [[1, 1..4]]
  stride: [[1, 1..3]]
  padding: [same, valid]
  per_channel: true
cover: all
