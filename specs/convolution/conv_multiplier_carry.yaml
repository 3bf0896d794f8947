# (1 + 2^-17) · (1 - 2^-17) is 1 - 2^-34, whose 31-bit fraction rounds up to 1. After: a multiplier that then wraps,
# or is halved without a step in its shift.
op: conv
matrix:
  dtype: [int8, int16]
  size: [4, 5]
  channels: 3
  filters: 9
  kernel: 2
  scale: 1.00000762939453125
  filter_scale: 0.99999237060546875
  output_scale: [2, 256]
