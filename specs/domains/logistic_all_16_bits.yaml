# Every finite 16-bit input.
op: [logistic, tanh, relu, relu6, leaky_relu, abs, gelu, exp, log, sqrt, rsqrt, sin, cos, neg, floor,
  ceil, round]
matrix:
  dtype: [int16, float16, bfloat16]
  shape: [[65536]]
  values: every
