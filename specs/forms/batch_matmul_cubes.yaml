# Every axis has the same length, so that no shape tells a kernel which axis is meant.
op: batch_matmul
matrix:
  shape: [4, 4, 4]
  columns: 4
  b_batches: [[], [4], [4, 4]]
  transpose_a: [false, true]
  transpose_b: [false, true]
