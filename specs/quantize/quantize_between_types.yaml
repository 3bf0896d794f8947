# Every pair of 8- and 16-bit types, with the multiplier in each regime. After: a wrong rounding or shift, and a
# shortcut for equal scales that forgets a zero point.
op: quantize
matrix:
  dtype: [int8, uint8, int16]
  output_dtype: [int8, uint8, int16]
  shape: [[15], [2, 16], [3, 7, 13]]
  multiplier: [fit, below_one, near_one, one, above_one, power_of_two]
  values: [random, ties]
  output_zero_point: [fit, middle]
cover: all
exclude:
  - {shape: [15], output_zero_point: middle}
  - {shape: [2, 16], output_zero_point: fit}
