# Each axis of each rank, in 1 to 16 parts. After: a copy that counts elements for bytes, parts in the wrong order, and
# a last output that is never written.
op: split
matrix:
  dtype: [float32, int8, uint8, int16, int32, int64]
  shape: [[48], [6, 16], [4, 6, 12], [2, 6, 4, 51], [2, 3, 4, 6, 2], [2, 2, 3, 2, 4, 6]]
  axis: [-1, 0, 1, 2, 3, 4, -2]
  num_splits: [1, 2, 3, 4, 16]
cover: 2
