# A few floats of each sign from every binade, the subnormal ones too.
op: [logistic, tanh, hard_swish, relu, relu6, leaky_relu, abs, elu, gelu, exp, log, sqrt, rsqrt, sin, cos, square, neg,
  floor, ceil, round, erf, softplus, reciprocal, hard_sigmoid, clip]
matrix:
  shape: [[4448]]
  values: every
