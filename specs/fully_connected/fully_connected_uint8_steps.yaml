# uint8 results right at a step of the rounding. After: the product of the scales in the wrong precision.
op: fully_connected
matrix:
  dtype: uint8
  shape: [[1, 16], [5, 9]]
  units: 35
  values: [steps, fine_steps]
  multiplier: [fit, 0.001]
cover: all
