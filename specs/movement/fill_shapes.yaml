# Lengths around the vector widths. After: a tail that is not written, and a `memset` with one byte of a wider value.
op: fill
matrix:
  dtype: [float32, int8, uint8, int16, int32, int64, bool, float16, bfloat16]
  shape: [[], [1], [3, 11], [2, 3, 4, 5], [2, 1, 3, 2, 2, 3]]
