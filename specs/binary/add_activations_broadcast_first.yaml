# Each fused activation while the first operand is broadcast. After: a path for swapped operands that has no clamp.
op: [add, sub, mul]
matrix:
  dtype: [float32, int8, uint8, int16, int32]
  shape: [2, 3, 19]
  a_broadcast: [[0, 1], [2], [0, 1, 2]]
  activation: [relu6, relu_n1_to_1]
