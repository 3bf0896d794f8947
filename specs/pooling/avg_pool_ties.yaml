# Integer means over every divisor up to 24, of both signs, so that many quotients are ties. After: ties to even or
# upward, truncation, and rounding around the zero point.
op: avg_pool
matrix:
  dtype: [int8, uint8, int16]
  size: [5, 8]
  channels: 8
  kernel: [[1..4, 1..6]]
  padding: [same, valid]
  values: [random, negative]
cover: all
exclude:
  - {dtype: [uint8, int16], padding: same}
