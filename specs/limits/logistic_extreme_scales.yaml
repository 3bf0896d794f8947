# Scales at which the function is flat, or a step. After: a shift or a product that leaves its word.
op: [logistic, tanh]
matrix:
  dtype: [int8, int16]
  shape: [[257]]
  values: sweep
  scale: [1e-9, 7]
