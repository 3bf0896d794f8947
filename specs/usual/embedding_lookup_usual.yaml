# One token and several.
op: embedding_lookup
matrix:
  dtype: [float32, int8, int32]
  shape: [9, 8]
  indices_shape: [[1], [4]]
  constant_table: [true, false]
