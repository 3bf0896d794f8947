# Images of one column, which libraries turn into one row. After: a padding or stride that is not turned with them.
op: [avg_pool, max_pool, depthwise_conv]
matrix:
  dtype: [float32, int8]
  size: [[7..8, 1]]
  channels: 4
  kernel: [[2..3, 1]]
  stride: [1, [2, 1]]
  padding: [same, valid]
cover: 3
