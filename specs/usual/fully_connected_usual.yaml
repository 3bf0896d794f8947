# One row and several, with each way to quantize the weights.
op: fully_connected
matrix:
  dtype: [float32, int8, uint8, int16]
  shape: [[1, 16], [4, 16], [2, 3, 5]]
  units: [1, 8]
  bias: [true, false]
  per_channel: [false, true]
  weights_zero_point: [0, 3]
exclude:
  - {dtype: int16, weights_zero_point: 3}
