# (1 + 2^-15) · (1 + 2^-16) lies halfway between two 31-bit multipliers. After: a multiplier whose tie goes to even.
op: conv
matrix:
  dtype: int8
  size: [3, 4]
  channels: 4
  filters: 35
  kernel: 2
  values: steps
  scale: 1.000030517578125
  filter_scale: 1.0000152587890625
  output_scale: 8388608
