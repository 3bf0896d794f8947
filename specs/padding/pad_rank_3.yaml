# Every mode on 3 axes. After: amounts that land on the wrong axis when a kernel extends the shape to its own rank.
op: pad
matrix:
  dtype: [float32, int8, uint8, int16, int32]
  shape: [3, 2, 4]
  pads: [[[1, 2], [0, 1], [3, 0]], [[0, 1], [0, 0], [0, 0]]]
  scale: 0.1
  mode: [zero, constant, max_negative, max_positive, edge, reflect, symmetric, wrap]
  value: 1.7
cover: all
