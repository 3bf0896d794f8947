# Zero points at the ends of the type, where a value less its zero point needs nine bits. After: offsets kept in eight
# bits, swapped between the operands, or added with the wrong sign.
op: [add, sub, mul]
matrix:
  dtype: [int8, uint8]
  shape: [3, 37]
  zero_point: [random, middle, min, max]
  b_zero_point: [random, middle, min, max]
  values: [random, extremes]
  output_zero_point: [fit, random]
cover: all
exclude:
  - {values: extremes, output_zero_point: random}
