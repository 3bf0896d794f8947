# Each axis of each rank, counted from either end.
op: concatenation
matrix:
  dtype: [float32, int8, uint8, int16, int32]
  shape: [[8], [3, 8], [2, 3, 4], [2, 3, 2, 4]]
  axis: [0, 1, 2, 3, -1, -2]
  count: 2..3
