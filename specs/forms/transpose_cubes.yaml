# Every axis has the same length, so that no shape tells a kernel which axis is meant.
op: transpose
matrix:
  shape: [[8, 8], [3, 3, 3], [2, 2, 2, 2, 2]]
  perm: [[1, 0], [1, 2, 0], [2, 0, 1], [0, 2, 3, 4, 1], [0, 4, 1, 2, 3]]
