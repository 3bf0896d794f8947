# One infinity of each sign and one NaN. They must reach the outputs that read them, and no others.
op: fully_connected
matrix:
  shape: [[9, 5], [16, 19]]
  units: 5
  values: non_finite
  weights_values: random
