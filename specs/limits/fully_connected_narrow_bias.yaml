# Sums of int16 products past 2^32 beside an int32 bias, so under a multiplier of 31 bits. After: an accumulator that
# follows the bias's type, and a product with the multiplier that wraps in 64 bits.
op: fully_connected
matrix:
  dtype: int16
  shape: [[1, 1600]]
  units: 2
  values: [min, max]
  bias: int32
  multiplier: 0.0000037
