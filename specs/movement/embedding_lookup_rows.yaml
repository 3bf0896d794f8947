# Rows that are copied as they are stored. After: a copy that counts elements for bytes, an index that is cut to 8 bits,
# and a row taken to have one axis.
op: embedding_lookup
matrix:
  dtype: [float32, int8, uint8, int16, int32]
  shape: [[1, 5], [300, 3], [7, 33], [5, 2, 9], [4, 2, 3, 2]]
  indices_shape: [[1], [19]]
  indices_values: [random, extremes]
  constant_table: [true, false]
cover: 2
