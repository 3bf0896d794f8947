# Accumulators of up to 32 bits, brought down to a narrow type. After: a product that loses its high bits.
op: quantize
matrix:
  dtype: int32
  output_dtype: [int8, uint8, int16, int32]
  shape: [[3, 37]]
  multiplier: [fit, 0.75, 0.001, 1e-6]
  values: [random, ties]
exclude:
  - {output_dtype: int32, multiplier: [fit, 1e-6]}
