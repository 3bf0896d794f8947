# One slope, one for each channel in both layouts, and one for each element.
op: prelu
matrix:
  dtype: [float32, int8, uint8, int16]
  shape: [2, 3, 2, 4]
  shared_axes: [[], [0], [0, 1, 2], [0, 2, 3], [0, 1, 2, 3]]
