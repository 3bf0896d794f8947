# Every layout of the input and of the filter. After: transposed weights, and output channels or their scales in the
# wrong order.
op: conv
matrix:
  dtype: [float32, int8, int16]
  layout: [channels_last, channels_first]
  filter_layout: [OHWI, OIHW, HWIO]
  batch: 2
  size: [4, 6]
  channels: [2, 3]
  filters: [2, 4]
  kernel: [[2, 3]]
  padding: same
  per_channel: true
cover: all
