# Operands of 64 bits, whose results wrap at the ends. After: arithmetic in 32 bits or in float64, and a clamp to the
# ends of int32.
op: [add, sub, mul]
matrix:
  dtype: int64
  shape: [[67], [2, 3, 17]]
  b_broadcast: [[], [-1], [0]]
  values: [random, extremes]
  activation: [none, relu, relu6, relu_n1_to_1]
cover: 2
