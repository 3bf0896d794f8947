# Every int8 value, from nearly linear to nearly a step. After: a table that is shifted or rounded wrongly, a cut-off
# that comes too early.
op: [logistic, tanh]
matrix:
  dtype: int8
  shape: [[256]]
  values: sweep
  scale: [0.001, 0.00390625, 0.0078125, 0.013, 0.03125, 0.047, 0.0625, 0.1, 0.125, 0.17, random]
  zero_point: [middle, random, -37, 90]
