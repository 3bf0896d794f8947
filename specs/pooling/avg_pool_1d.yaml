# Pooling over one spatial axis, in both layouts. After: attributes applied to the wrong axis, and code that assumes
# two.
op: [avg_pool, max_pool]
matrix:
  dtype: [float32, int8, uint8, int16]
  layout: [channels_last, channels_first]
  batch: 1..2
  size: [[7], [12], [17]]
  channels: [2, 4, 9]
  kernel: [2, 3, 4]
  stride: 1..3
  dilation: [1, 2]
  padding: [valid, same, same_lower, 1, [[1, 0]]]
  rounding: [floor, ceil, ceil_trim]
  pad_mode: [clipped, zero]
cover: 3
