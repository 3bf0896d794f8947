# Results right at a step of the rounding, where the multiplier's last bits decide.
# After: a multiplier that is computed in float32, truncated or cut short.
op: depthwise_conv
matrix:
  dtype: [int8, int16, uint8]
  size: [3, 4]
  channels: 35
  kernel: [2, 3]
  padding: same
  values: steps
  multiplier: [fit, 0.001]
  per_channel: [false, true]
  bias: [true, false, int32]
exclude:
  - {dtype: [int8, uint8], bias: int32}
  - {dtype: uint8, per_channel: true}
  - {bias: false, multiplier: 0.001}
