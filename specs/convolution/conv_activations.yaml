# Each fused activation for each type, on the pointwise and the general path. After: a missing clamp, a clamp before
# the bias, and truncated bounds.
op: conv
matrix:
  dtype: [float32, int8, int16]
  size: [5, 6]
  channels: 5
  filters: 9
  kernel: [1, 3]
  padding: same
  activation: [relu, relu6, relu_n1_to_1]
  bias: [true, false]
  output_zero_point: [fit, middle]
  per_channel: [false, true]
cover: all
