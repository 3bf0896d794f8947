# Dilated windows. After: a dilation that is ignored, left out of the padding or the divisor, or applied to the wrong
# axis.
op: [avg_pool, max_pool]
matrix:
  dtype: [float32, int8, uint8, int16]
  layout: [channels_last, channels_first]
  size: [[8, 9], [11, 8]]
  channels: 3
  kernel: [2, 3, [2, 3]]
  stride: 1..2
  dilation: [2, 3, [1, 2], [3, 1]]
  padding: [valid, same, 1]
  rounding: [floor, ceil_trim]
  pad_mode: [clipped, zero]
cover: 3
