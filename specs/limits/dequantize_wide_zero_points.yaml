# Wide integers mostly have zero point 0. After: a kernel that takes that for granted.
op: [dequantize, quantize]
matrix:
  dtype: [int16, int32]
  shape: [[40]]
  zero_point: [-300, 7]
