# Sums of int16 products past 2^32 beside an int32 bias, so under a multiplier of 31 bits. After: an accumulator that
# follows the bias's type, and a product with the multiplier that wraps in 64 bits.
op: conv
matrix:
  dtype: int16
  size: [5, 5]
  channels: 64
  kernel: 5
  filters: 2
  values: [min, max]
  bias: int32
  multiplier: 0.0000037
