# Every 8-bit and 16-bit input, to each type.
op: quantize
matrix:
  dtype: [int8, uint8, int16]
  output_dtype: [int8, uint8, int16]
  shape: [[256], [65536]]
  values: every
exclude:
  - {dtype: [int8, uint8], shape: [[65536]]}
  - {dtype: int16, shape: [[256]]}
