# Infinities, NaN, subnormals and the largest floats. After: NaN that a clamp turns into an end of the range.
op: quantize
matrix:
  shape: [[131]]
  values: special
  output_dtype: [int8, uint8, int16]
  output_scale: 0.03
  output_zero_point: random
