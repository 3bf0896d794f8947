# Extreme zero points, and weights that have one. After: offsets kept in eight bits, and offsets folded into the bias
# without regard to padding.
op: conv
matrix:
  dtype: int8
  size: [4, 5]
  channels: 5
  filters: 6
  kernel: [1, 3]
  padding: same
  zero_point: [random, middle, min, max]
  filter_zero_point: [0, random, min, max]
  output_zero_point: [fit, random]
  values: [random, extremes]
cover: all
exclude:
  - {filter_zero_point: [random, min, max], output_zero_point: random}
