# One matrix for a whole batch, at sizes where an operand has as many elements as the output. After: a shortcut that
# compares sizes where it should compare batches.
op: batch_matmul
matrix:
  dtype: [float32, int8]
  shape: [[1, 2, 4], [1, 2, 8]]
  b_batches: [[4]]
  columns: 2
