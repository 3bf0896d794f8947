# Rows in which one value is all, and rows of one value. After: a left shift of the differences that overflows.
op: log_softmax
matrix:
  dtype: [int8, uint8]
  shape: [[60, 3], [5, 1]]
  scale: [1, 7, 20, 40]
