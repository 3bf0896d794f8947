# Each fused activation for each type. After: a missing clamp, and bounds that are truncated or ignore the zero point.
op: [avg_pool, max_pool]
matrix:
  dtype: [float32, int8, uint8, int16]
  size: [6, 7]
  channels: 9
  kernel: [[1, 2], [2, 2]]
  stride: 1..2
  padding: same
  activation: [relu, relu6, relu_n1_to_1]
  scale: [random, power_of_two]
cover: all
