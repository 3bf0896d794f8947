# Every finite 16-bit float, and every binade of the wider types.
op: cast
matrix:
  dtype: [float32, float16, bfloat16, int32, int64]
  output_dtype: [float32, float16, bfloat16]
  shape: [[4448], [65536]]
  values: every
exclude:
  - {dtype: [float32, int32, int64], shape: [[65536]]}
  - {dtype: [float16, bfloat16], shape: [[4448]]}
  - {dtype: [float16, bfloat16], output_dtype: [float16, bfloat16]}
