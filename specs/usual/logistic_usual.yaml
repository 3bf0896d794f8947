# Each rank.
op: [logistic, tanh, hard_swish, abs, elu, gelu, exp, log, sqrt, rsqrt, sin, cos, square, neg, floor, ceil, round, erf,
  softplus, reciprocal, hard_sigmoid, clip, zeros_like, softmax, log_softmax, l2_normalization, dynamic_quantize]
matrix:
  dtype: [float32, int8]
  shape: [[8], [3, 8], [2, 3, 4], [2, 3, 2, 4]]
