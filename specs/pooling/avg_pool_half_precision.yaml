# The 16-bit floats. After: a sum that is kept in the narrow type, and a maximum that starts from float32's least value.
op: [avg_pool, max_pool]
matrix:
  dtype: [float16, bfloat16]
  layout: [channels_last, channels_first]
  size: [[9], [7, 8]]
  channels: [1, 8, 19]
  kernel: [2, 3, 7]
  stride: [1, 2]
  padding: [valid, same]
  values: [random, negative]
cover: 2
