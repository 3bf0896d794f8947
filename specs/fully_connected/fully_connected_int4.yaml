# int4 weights, in rows of odd and even length. After: halves of a byte in the wrong order, a sign that is not extended,
# -8, and a row that starts in the middle of a byte.
op: fully_connected
matrix:
  dtype: [int8, int16]
  weights_dtype: int4
  shape: [[1, 1], [1, 16], [1, 33], [3, 7], [4, 64], [2, 3, 10]]
  units: [1, 4, 5, 16, 19]
  values: [random, extremes, steps]
  per_channel: [false, true]
  bias: [true, false]
  activation: [none, relu]
cover: 2
