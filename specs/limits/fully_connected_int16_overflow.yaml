# Sums of int16 products that pass 32 bits, and the longest that stays below. After: a 32-bit accumulator.
op: fully_connected
matrix:
  dtype: int16
  shape: [[1, 516], [1, 600]]
  values: max
  scale: 1
  weights_scale: 1
  output_scale: 131072  # 600 · 32767 · 127 / 2^17 = 19049.4
  bias: [false, true]
