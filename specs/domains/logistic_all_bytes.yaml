# Every 8-bit input.
op: [logistic, tanh, hard_swish, relu, relu6, leaky_relu, abs, elu, gelu, exp, log, sqrt, rsqrt]
matrix:
  dtype: [int8, uint8]
  shape: [[256]]
  values: every
