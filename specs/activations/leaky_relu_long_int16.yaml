# Many 16-bit values, so that some lie next to a rounding step. After: a multiplier computed in float32.
op: leaky_relu
matrix:
  dtype: int16
  shape: [[4, 1000]]
  alpha: [0.1, 0.7]
  seed: 0..3
