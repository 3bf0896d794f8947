# Windows of more than 32,767 and 65,535 values. After: a 16-bit count.
op: avg_pool
matrix:
  dtype: [int8, uint8]
  size: [[257, 258]]
  channels: 1
  kernel: [[130, 255], [257, 258]]
  stride: 300
  values: negative
