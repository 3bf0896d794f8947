# Each axis of each rank, in each of the four forms.
op: cumsum
matrix:
  dtype: [float32, int32]
  shape: [[8], [3, 8], [2, 3, 4], [2, 3, 2, 4]]
  axis: [0, 1, 2, 3, -1, -2]
  exclusive: [false, true]
  reverse: [false, true]
