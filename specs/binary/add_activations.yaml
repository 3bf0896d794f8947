# Each fused activation for each type, with and without broadcasting. After: a path that skips the clamp, and bounds
# that are truncated or ignore the zero point.
op: [add, sub, mul]
matrix:
  dtype: [float32, int8, uint8, int16, int32]
  shape: [2, 3, 19]
  b_broadcast: [[], [0, 1], [0, 1, 2]]
  activation: [none, relu, relu6, relu_n1_to_1]
  seed: 0..1
cover: all
