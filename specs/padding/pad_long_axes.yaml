# Axes and amounts past 32,767 and 65,535. After: 16-bit counters and indices.
op: pad
matrix:
  dtype: [float32, int8]
  shape: [[2, 32771], [2, 65539]]
  pads: [[[0, 0], [1, 2]], [[1, 0], [32769, 0]]]
  mode: [zero, reflect, edge]
cover: 2
