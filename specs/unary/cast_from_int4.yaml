# Packed weights. After: the halves of a byte in the other order, a lost sign, and an odd last value.
op: cast
matrix:
  dtype: int4
  shape: [[1], [16], [3, 11], [67]]
  output_dtype: [float32, int8]
