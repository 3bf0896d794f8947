# Inputs and weights at the ends of their types. After: pairs of products that saturate 16 bits, and values read with
# the wrong sign.
op: conv
matrix:
  dtype: [float32, int8, int16]
  size: [4, 5]
  channels: 8
  filters: 4
  kernel: [2, 3]
  padding: same
  values: [extremes, negative, min, max]
  filter_values: [extremes, negative, min, max]
cover: all
