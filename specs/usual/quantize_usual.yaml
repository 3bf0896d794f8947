# Each pair of types, with and without an offset.
op: quantize
matrix:
  dtype: [float32, int8, uint8, int16]
  output_dtype: [int8, uint8, int16]
  shape: [2, 8]
  zero_point: [middle, random]
  output_zero_point: [middle, fit]
