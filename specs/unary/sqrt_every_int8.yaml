# Every 8-bit value. After: a table that is indexed by the signed value, zero points left out, and another rounding.
op: [sqrt, rsqrt, log, exp, elu, abs]
matrix:
  dtype: int8
  shape: [[256], [3, 91]]
  values: sweep
  scale: [random, power_of_two, decimal, 0.004]
  zero_point: [random, middle, min]
  output_zero_point: [fit, middle]
cover: 3
