# The 16-bit floats. After: one of them read as the other, and an exponential that overflows in float16.
op: [logistic, tanh]
matrix:
  dtype: [float16, bfloat16]
  shape: [[7], [3, 67], [2051]]
  values: [random, extremes, special]
