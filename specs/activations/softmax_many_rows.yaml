# Rows past 32,767 or 65,535. After: 16-bit counters and indices.
op: softmax
matrix:
  dtype: [float32, int8]
  shape: [[32771, 3], [65539, 2]]
cover: all
