# Flattening, and its reverse.
op: reshape
matrix:
  dtype: [float32, int8, int32]
  shape: &shapes [[24], [2, 12], [2, 3, 4], [1, 2, 3, 4]]
  output_shape: *shapes
