# Outputs past 16 bits. After: a clamp or an intermediate value that is narrower than the output.
op: quantize
matrix:
  dtype: [float32, int8, uint8, int16]
  output_dtype: int32
  shape: [[3, 37]]
  scale: [0.03125, 0.07]
  output_scale: [1e-5, 0.0003, 0.015625, 0.2]
