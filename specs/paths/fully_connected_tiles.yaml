# Lengths in whole tiles, as in real models. After: a path for aligned shapes that lacks an option.
op: fully_connected
matrix:
  dtype: [float32, float16, int8, uint8, int16]
  shape: [[1, 128], [32, 64]]
  units: 256
  bias: [true, false]
  per_channel: [false, true]
  activation: [none, relu]
cover: 3
