# Output channels past 32,767 or 65,535, on the 1×1, 1×N and general paths. After: 16-bit counters and indices.
op: conv
matrix:
  dtype: int8
  shape: [[1, 1, 2, 2], [1, 2, 2, 1]]
  filters: [32771, 65539]
  kernel: [1, [1, 2]]
cover: all
