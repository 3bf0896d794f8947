# Each rank, and a length past 16 bits. After: lengths in the wrong order or the wrong width.
op: shape
matrix:
  dtype: [float32, int8, uint8, int16, int32, int64, bool, float16, bfloat16]
  shape: [[65539], [3, 1], [2, 3, 4, 5], [2, 1, 3, 4, 1, 5]]
  output_dtype: [int32, int64]
cover: 2
