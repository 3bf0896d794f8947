# From one value to the whole row, with many equal values. After: an unstable order, an ascending one, a heap that
# loses an element, and indices of the wrong width.
op: top_k
matrix:
  dtype: [float32, int8, uint8, int16, int32, int64]
  shape: [[17], [3, 5], [2, 3, 17], [2, 1, 2, 40], [2, 301]]
  k: [1, 2, 5, 17, 39]
  values: [random, ties, extremes, negative]
  indices_dtype: [int32, int16]
exclude: [{dtype: [int8, uint8, int16], values: extremes}, {dtype: [int8, uint8], shape: [[2, 301]], k: [1, 2]}]
cover: 2
