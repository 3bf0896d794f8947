# Rows and columns around the widths of vectors, in every type. After: a tail that is dropped or read twice, a start
# at 0 among negative values, and an accumulator that is too narrow.
op: [sum, reduce_max, reduce_min]
matrix:
  dtype: [float32, float16, int8, uint8, int16, int32, int64]
  shape: [[17, 33], [9, 64], [5, 131]]
  axes: [[0], [1]]
  keep_dims: [false, true]
  values: [random, negative]
cover: 2
