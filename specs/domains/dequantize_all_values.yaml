# Every 8-bit and every finite 16-bit input.
op: dequantize
matrix:
  dtype: [int8, uint8, int16, float16]
  shape: [[256], [65536]]
  values: every
exclude:
  - {dtype: [int8, uint8], shape: [[65536]]}
  - {dtype: [int16, float16], shape: [[256]]}
