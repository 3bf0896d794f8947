# Lengths that fill whole vectors, and that leave a tail after several, in every type.
op: fully_connected
matrix:
  dtype: [float32, float16, bfloat16, int8, uint8, int16]
  shape: [[1, 64], [1, 67], [8, 32], [19, 35]]
  units: [32, 35]
  bias: [true, false]
cover: 3
