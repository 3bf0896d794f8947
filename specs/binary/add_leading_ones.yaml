# Shapes that differ only by leading axes of length 1, in both orders. After: a broadcasting path that is chosen because
# the shapes differ, and finds no axis to broadcast.
op: [add, sub, mul]
matrix:
  dtype: [float32, int8, uint8, int16, int32]
  shape: [[3, 7], [1, 1, 3, 7]]
  b_shape: [[1, 3, 7]]
cover: all
