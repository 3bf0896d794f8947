# Each axis of each rank.
op: split_v
matrix:
  dtype: [float32, int8, int32]
  shape: [[3], [3, 3], [3, 3, 3], [3, 3, 3, 3]]
  axis: [0, 1, 2, 3, -1]
  sizes: [[1, 2], [2, -1]]
