# Every mode on 5 axes. After: amounts that land on the wrong axis when a kernel extends the shape to its own rank.
op: pad
matrix:
  dtype: [float32, int8, uint8, int16, int32]
  shape: [2, 3, 2, 3, 4]
  pads: [[[1, 0], [0, 2], [0, 1], [2, 0], [1, 1]], [[0, 0], [1, 1], [0, 1], [1, 0], [0, 0]]]
  scale: 0.1
  mode: [zero, constant, max_negative, max_positive, edge, reflect, symmetric, wrap]
  value: 1.7
cover: all
