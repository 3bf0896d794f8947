# Many 16-bit values, so that some lie next to a rounding step. After: a multiplier computed in float32.
op: relu
matrix:
  dtype: int16
  shape: [[8, 1000]]
  seed: 0..5
