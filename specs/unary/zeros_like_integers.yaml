# Elements of each size. After: a count of elements that is taken for one of bytes.
op: zeros_like
matrix:
  dtype: [int8, int32, int64]
  shape: [[], [7], [3, 67]]
