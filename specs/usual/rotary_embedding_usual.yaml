# Whole and partial rotation, in both orders.
op: rotary_embedding
matrix:
  shape: [[1, 2, 1, 8], [2, 2, 3, 8]]
  interleaved: [false, true]
  pairs: [2, 4]
