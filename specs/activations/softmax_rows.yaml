# Row lengths around the vector widths, flat and peaked. After: a lost tail, a maximum or a sum that carries over to
# the next row, and a poor exponential.
op: softmax
matrix:
  dtype: [float32, int8, uint8, int16]
  shape: [[2], [5, 3], [3, 4], [4, 7], [2, 8], [3, 10], [2, 3, 16], [2, 17], [1, 2, 2, 33], [2, 65]]
  beta: [1, 0.25, 1.7]
  values: [random, ties, negative]
  wide_output: [false, true]
  seed: 0..1
cover: 3
