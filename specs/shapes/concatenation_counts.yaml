# From one input to the most. After: a fixed table of inputs that is too short, and paths for two to five of them.
op: concatenation
matrix:
  dtype: [float32, int8, uint8, int16, int32]
  shape: [1, 2, 3, 2]
  axis: [-1, 1]
  count: [1, 2, 3, 4, 5, 6, 10, 11, 16]
cover: 2
