# Every pair of types. After: rounding in place of truncation, saturation in place of the low bits, a way through a
# narrower type, and a bool that keeps only the lowest bit.
op: cast
matrix:
  dtype: [float32, float16, bfloat16, int8, uint8, int16, int32, int64, bool]
  output_dtype: [float32, float16, bfloat16, int8, uint8, int16, int32, int64, bool]
  shape: [[3, 67]]
  values: [random, special]
