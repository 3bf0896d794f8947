# Strides far beyond the input, which leave one output. After: a stride that is stored in 8 or 16 bits.
op: [conv, depthwise_conv, max_pool, avg_pool]
matrix:
  size: [4, 5]
  channels: 3
  kernel: 2
  stride: [256, 65536]
