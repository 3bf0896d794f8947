# Every int16 value, on a scale finer than the table's and on one very near to 2^-11. After: a wrong sign next to 0, and
# a test for a power of two that is too strict.
op: [logistic, tanh]
matrix:
  dtype: int16
  shape: [[65536]]
  values: sweep
  scale: [0.00005, 0.0004885]
