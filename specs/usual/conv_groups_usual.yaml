# Groups, with the kernels that grouped layers have.
op: conv
matrix:
  dtype: [float32, int8]
  layout: [channels_last, channels_first]
  size: [5, 6]
  channels: 8
  filters: [8, 16]
  groups: [2, 8]
  kernel: [1, 3]
  stride: 1..2
  dilation: 1..2
  padding: 1
exclude:
  - {layout: channels_first, dtype: int8}
  - {kernel: 1, dilation: 2}
