# uint8 results right at a step of the rounding. After: the product of the scales in the wrong precision.
op: conv
matrix:
  dtype: uint8
  size: [3, 4]
  channels: 8
  filters: 35
  kernel: [1, 3]
  padding: same
  values: [steps, fine_steps]
  multiplier: [fit, 0.001]
cover: all
