# More axes than the four that many kernels are written for.
op: [abs, exp, log, gelu, elu, floor, ceil, round, sqrt, rsqrt, sin, neg, erf, softplus, clip, cast, leaky_relu, logical_not,
  softmax, top_k, add_n, dynamic_quantize, quantize]
matrix:
  shape: [[2, 1, 3, 2, 5], [2, 2, 1, 3, 2, 3]]
