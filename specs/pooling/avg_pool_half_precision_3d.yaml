# The 16-bit floats on three spatial axes.
op: [avg_pool, max_pool]
matrix:
  dtype: [float16, bfloat16]
  layout: [channels_last, channels_first]
  size: [3, 4, 5]
  channels: 3
  kernel: 2
