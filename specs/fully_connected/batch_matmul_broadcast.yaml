# Batch axes that either operand lacks, or has with length 1. After: a shortcut that merges batches into rows.
op: batch_matmul
matrix:
  dtype: [float32, int8, int16]
  shape: [[3, 4], [2, 3, 4], [1, 3, 4], [3, 2, 3, 4], [3, 1, 3, 4], [2, 3, 2, 3, 4], [2, 1, 2, 3, 4], [2, 2, 3, 2, 3, 4]]
  b_batches: [[], [1], [2], [3, 1], [1, 2], [3, 2], [2, 1, 1]]
  columns: 5
  transpose_a: [false, true]
  transpose_b: [false, true]
cover: 2
