# Each axis of each rank. After: a copy that counts elements for bytes, and one length taken for every input's.
op: concatenation
matrix:
  dtype: [float32, int8, uint8, int16, int32]
  shape: [[5], [3, 1], [2, 3, 4], [2, 3, 2, 17], [2, 1, 3, 2, 2], [2, 1, 2, 3, 1, 2]]
  axis: [-1, 0, 1, 2, 3, -2]
  count: 2..3
  lengths: [unequal, equal]
cover: 2
