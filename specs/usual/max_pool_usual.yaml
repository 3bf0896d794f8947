# The windows that libraries have paths for, on one even and one odd length.
op: [max_pool, avg_pool]
matrix:
  dtype: [float32, int8, uint8, int16]
  layout: [channels_last, channels_first]
  size: [6, 7]
  channels: 4
  kernel: [2, 3, 5]
  stride: 1..3
  padding: [valid, same, 1]
  rounding: [floor, ceil]
exclude:
  - {layout: channels_first, dtype: [int8, uint8, int16]}
  - {stride: 1, rounding: ceil}
  - {padding: same, rounding: ceil}
