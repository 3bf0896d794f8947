# Stated, uneven padding in both layouts, in the plain form that most libraries have. After: before and after swapped,
# and channels-first strides.
op: avg_pool
matrix:
  dtype: [float32, int8]
  layout: [channels_last, channels_first]
  batch: 1..2
  size: [[5, 7], [6, 4]]
  channels: [2, 5]
  kernel: [3, [3, 4], [4, 3]]
  stride: [1, 2, [3, 1]]
  padding: [valid, 1, [[0, 1], [2, 0]], [[2, 1], [1, 2]]]
  pad_mode: [clipped, zero, constant]
  value: -0.1
cover: 3
exclude:
  - {dtype: int8, pad_mode: constant}
