# Each axis of each rank, in two parts and in four.
op: split
matrix:
  dtype: [float32, int8, int32]
  shape: [[8], [4, 8], [4, 4, 4], [4, 4, 4, 4]]
  axis: [0, 1, 2, 3, -1]
  num_splits: [2, 4]
