# Many products of one sign, so that sums pass 16 and 24 bits, and 32 for int16. After: narrow accumulators.
op: conv
matrix:
  dtype: [float32, int8, int16]
  size: [4, 4]
  channels: [130, 260]
  filters: 4
  kernel: 3
  padding: [same, valid]
  values: [negative, min]
  filter_values: [negative, max]
  zero_point: max
cover: all
exclude:
  - {values: min, filter_values: max, padding: valid}
