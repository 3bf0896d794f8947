# Three spatial axes in each type, layout and mode of padding. After: a depth axis that only the usual case walks.
op: conv
matrix:
  dtype: [float32, int8, int16, uint8]
  size: [4, 3, 5]
  channels: 4
  filters: 6
  groups: [1, 2]
  kernel: [2, [3, 1, 2]]
  stride: [1, [2, 1, 3]]
  padding: [same_lower, [[1, 0], [0, 2], [2, 1]]]
  pad_mode: [zero, edge, reflect]
  layout: [channels_last, channels_first]
  filter_layout: [OHWI, OIHW, HWIO]
  per_channel: true
cover: 2
