# One scale, and one for each index of each axis.
op: dequantize
matrix:
  dtype: [int8, uint8, int16]
  shape: [2, 3, 2, 4]
  quantized_axis: [none, 0, 1, 2, 3]
  zero_point: [middle, random]
