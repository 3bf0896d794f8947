# Grouped convolutions, up to one channel for each group. After: a group that reads another's inputs, weights or
# scales.
op: conv
matrix:
  dtype: [float32, int8, int16]
  layout: [channels_last, channels_first]
  batch: 1..2
  size: [4, 5]
  channels: [6, 12]
  filters: [6, 18]
  groups: [2, 3, 6]
  kernel: [1, 3]
  stride: 1..2
  padding: [same, valid]
  per_channel: [false, true]
cover: 3
