# Windows of more than 255 values, whose sums pass 16 bits, and 24 for int16. After: narrow sums and counts, and a
# division by a short reciprocal.
op: avg_pool
matrix:
  dtype: [float32, int8, uint8, int16]
  size: [[24, 25], [26, 27]]
  channels: 9
  kernel: [[17, 16], [24, 25]]
  stride: 3
  padding: [same, valid]
  values: [random, negative, extremes, min, max]
cover: 2
