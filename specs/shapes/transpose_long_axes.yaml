# Axes past 65,535. After: 16-bit counters, sizes and offsets.
op: transpose
matrix:
  dtype: [float32, int8]
  shape: [[2, 65539], [65539, 2]]
  perm: [[1, 0]]
