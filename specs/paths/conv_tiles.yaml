# Lengths in whole tiles, as in real models. After: a path for aligned shapes that lacks an option.
op: conv
matrix:
  dtype: [float32, float16, int8, uint8]
  shape: [[2, 8, 8, 32]]
  filters: 32
  kernel: [1, 3]
  stride: [1, 2]
  padding: [valid, same]
  groups: [1, 2]
  bias: [true, false]
  activation: [none, relu]
cover: 3
