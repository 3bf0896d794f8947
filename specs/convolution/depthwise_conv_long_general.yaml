# Long axes with a depth multiplier or dilation, which libraries leave to their general path. After: 16-bit counters
# and indices there.
op: depthwise_conv
matrix:
  dtype: int8
  shape: [[1, 1, 32771, 2], [1, 32771, 1, 2], [1, 1, 3, 32771]]
  depth_multiplier: [1, 2, 4]
  dilation: 1..2
  kernel: 2
  stride: 2
  padding: same
cover: all
exclude:
  - {depth_multiplier: 1, dilation: 1}
  - {depth_multiplier: [2, 4], dilation: 2}
