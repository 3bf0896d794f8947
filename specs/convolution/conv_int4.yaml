# int4 weights, in rows of odd and even length. After: halves of a byte in the wrong order, a sign that is not extended,
# -8, and a row that starts in the middle of a byte.
op: conv
matrix:
  dtype: [int8, int16]
  weights_dtype: int4
  batch: [1, 2]
  size: [[1, 1], [5, 6]]
  kernel: [1, 3, [2, 3]]
  stride: [1, 2]
  dilation: [1, 2]
  padding: [same, valid]
  channels: [1, 3, 8, 17]
  filters: [1, 5, 16, 19]
  values: [random, extremes, steps]
  per_channel: [false, true]
  bias: [true, false]
  activation: [none, relu]
cover: 2
