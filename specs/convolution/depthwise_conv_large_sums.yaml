# Many products of one sign, so that sums pass 16 and 24 bits, and 32 for int16. After: narrow accumulators.
op: depthwise_conv
matrix:
  dtype: [float32, int8, int16]
  size: [25, 26]
  channels: [2, 5]
  depth_multiplier: 1
  kernel: 24
  padding: [same, valid]
  values: [negative, min]
  filter_values: [negative, max]
  zero_point: max
cover: all
exclude:
  - {values: min, filter_values: max, padding: valid}
