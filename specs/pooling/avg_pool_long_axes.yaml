# Each axis in turn past 32,767 or 65,535. After: 16-bit counters and indices.
op: [avg_pool, max_pool]
matrix:
  dtype: [float32, int8]
  shape: [[1, 1, 32771, 1], [1, 65539, 1, 1], [1, 1, 65539, 1], [1, 1, 2, 32771], [32771, 1, 2, 1]]
  kernel: 2
  stride: 2
  padding: same
cover: all
