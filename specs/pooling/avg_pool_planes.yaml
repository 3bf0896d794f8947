# The commonest windows with channels first, where a vector runs along a row. After: rows shorter than one vector, and
# the columns after the last whole one.
op: [avg_pool, max_pool]
matrix:
  dtype: [float32, int8, uint8]
  layout: NCHW
  size: [[4, 6], [5, 37]]
  channels: 2
  kernel: 2..3
  stride: 2
cover: all
