# Each rank, with no rescale and no offset, and with either.
op: [relu, relu6, leaky_relu]
matrix:
  dtype: [float32, int8, uint8, int16]
  shape: [[16], [1, 3, 2, 4]]
  multiplier: [one, below_one]
  zero_point: [middle, min]
  output_zero_point: [middle, min]
