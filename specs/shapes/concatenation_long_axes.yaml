# Blocks past 65,535. After: 16-bit counters, sizes and offsets.
op: concatenation
matrix:
  dtype: [float32, int8]
  shape: [[2, 65539]]
  axis: [0, 1]
  count: 2
  lengths: equal
