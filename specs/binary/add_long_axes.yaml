# Axes past 32,767 and 65,535. After: 16-bit counters and indices.
op: [add, sub, mul]
matrix:
  dtype: [float32, int8, int16]
  shape: [[1, 32771], [65539, 2]]
  b_broadcast: [[], [0], [1]]
cover: 2
