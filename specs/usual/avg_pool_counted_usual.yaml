# The same windows, where padding counts in the divisor, as PyTorch has it by default.
op: avg_pool
matrix:
  dtype: [float32, int8]
  layout: [channels_last, channels_first]
  size: [6, 7]
  channels: 4
  kernel: 2..3
  stride: 1..2
  padding: 1
  pad_mode: zero
  rounding: [floor, ceil_trim]
exclude:
  - {layout: channels_first, dtype: int8}
  - {stride: 1, rounding: ceil_trim}
