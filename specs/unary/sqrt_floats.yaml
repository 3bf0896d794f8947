# Lengths around every SIMD width, magnitudes from tiny to huge, and the values outside a function's domain. After: tails
# that are skipped, approximations that are too coarse, and a clamp that swallows NaN or infinity.
op: [sqrt, rsqrt, square, log, exp, sin, cos, elu, gelu, abs, neg, floor, ceil, round, zeros_like,
  erf, softplus, reciprocal]
matrix:
  shape: [[], [3], [2, 4], [15], [17], [3, 11], [2, 3, 4, 5], [2, 1, 3, 2, 2, 3], [2051]]
  values: [random, extremes, special]
