# Results right at a step of the rounding. After: a multiplier that is computed in float32, truncated or cut short.
op: transpose_conv
matrix:
  dtype: [int8, int16, uint8]
  size: [2, 2]
  channels: 4
  filters: 35
  kernel: [2, 3]
  stride: 2
  values: [steps, fine_steps]
  multiplier: [fit, 0.001]
  per_channel: [false, true]
cover: all
exclude:
  - {dtype: uint8, per_channel: true}
