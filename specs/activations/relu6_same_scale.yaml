# The output quantized as the input is, with 6 on, between and beyond the steps. After: an upper end that is truncated
# or that wraps.
op: relu6
matrix:
  dtype: [int8, int16]
  shape: [[256], [3, 91]]
  values: sweep
  scale: [0.0001, 0.000244140625, 0.00037, 0.0007, 0.01, 0.0235294, 0.03125, 0.047, 0.07, 0.096, 0.16]
  zero_point: [min, middle]
  multiplier: one
  output_zero_point: [min, middle]
exclude:
  - {zero_point: min, output_zero_point: middle}
  - {zero_point: middle, output_zero_point: min}
  - {dtype: int16, scale: [0.01, 0.0235294, 0.03125, 0.047, 0.07, 0.096, 0.16]}
