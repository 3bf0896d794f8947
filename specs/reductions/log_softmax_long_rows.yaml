# Flat rows whose exponentials add up to thousands. After: a sum in too few bits, and a logarithm that is wrong where the
# sum must first be shifted right.
op: log_softmax
matrix:
  dtype: [int8, uint8]
  shape: [[1, 4001], [1, 6007], [1, 20011]]
  scale: 0.001
