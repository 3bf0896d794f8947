# The 16-bit floats, summed in float32 and rounded once. After: partial sums that are kept in the narrow type.
op: batch_matmul
matrix:
  dtype: [float16, bfloat16]
  shape: [[1, 33], [3, 7], [2, 9, 130], [2, 2, 1024]]
  columns: [1, 4, 17]
  transpose_a: [false, true]
  transpose_b: [false, true]
cover: 2
