# Float rows with int8 weights, in batches along several axes. After: a matrix that gets another one's scales.
op: batch_matmul
matrix:
  shape: [[2, 3, 2, 8], [2, 1, 3, 2, 5]]
  b_dtype: int8
  b_batches: [[], [3], [2, 3]]
  columns: 3
  constant: b
  asymmetric_input: [false, true]
