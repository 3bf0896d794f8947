# A dense sweep of small images under a 3×3 kernel, at strides 1 and 2. After: the border rows and leftover columns of
# the most specialized path.
op: depthwise_conv
matrix:
  dtype: [float32, int8]
  size: [[1..5, 2..6]]
  channels: [3, 8]
  depth_multiplier: 1
  kernel: 3
  stride: 1..2
  padding: [same, valid]
  per_channel: true
cover: all
exclude:
  - {dtype: float32, channels: 3}
