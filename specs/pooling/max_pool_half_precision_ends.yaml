# Padding with the ends of a 16-bit float. After: those of float32, which become infinite.
op: max_pool
matrix:
  dtype: [float16, bfloat16]
  shape: [1, 3, 3, 2]
  kernel: 2
  padding: same
  pad_mode: [max_negative, max_positive]
