# Scales along an axis or in blocks, as models keep weights. After: the wrong axis, and one zero point for all.
op: dequantize
matrix:
  dtype: [int8, uint8, int4]
  shape: [[7], [3, 5], [2, 3, 4, 5]]
  quantized_axis: [none, 0, 1, -1]
  block_size: [none, 2]
  zero_point: [0, random]
cover: 3
