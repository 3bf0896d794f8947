# Scales at which the first steps from the zero point reach the cut-off. After: one that is a step off.
# Most outputs saturate.
op: [logistic, tanh]
matrix:
  dtype: int8
  shape: [[256]]
  values: sweep
  scale: [1.01, 2.01, 4.01]
