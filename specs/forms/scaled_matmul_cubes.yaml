# Every axis has the same length, so that no shape tells a kernel which axis is meant. Factors of 0 and below.
op: scaled_matmul
matrix:
  shape: [4, 4]
  columns: 4
  addend: [row, column]
  alpha: [1, 0, -2]
  beta: [1, -0.5]
