# Rows whose sum passes 32 bits, with outputs fine enough to show it. After: a sum that wraps or is normalized wrongly.
op: softmax
matrix:
  dtype: int8
  shape: [[1, 9000], [1, 20000]]
  scale: 0.0005
  wide_output: true
