# An axis past 255, and more than 65,535 elements. After: narrow counters, and work that is cut into blocks.
op: transpose_conv
matrix:
  dtype: [float32, int8]
  size: [[2, 259], [259, 2]]
  channels: 2
  filters: 2
  kernel: 2
  stride: 2
