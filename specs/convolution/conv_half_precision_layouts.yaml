# Every layout of the 16-bit floats.
op: conv
matrix:
  dtype: [float16, bfloat16]
  layout: [channels_last, channels_first]
  size: [[4], [3, 4], [3, 3, 4]]
  channels: 2
  filters: 3
  kernel: 2
  filter_layout: [OHWI, OIHW, HWIO]
cover: 3
