# The paddings of images in both layouts, and of channels, in each usual mode.
op: pad
matrix:
  dtype: [float32, int8, uint8, int16]
  shape: [1, 3, 4, 4]
  mode: [zero, edge, reflect, symmetric]
  pads:
    - [[0, 0], [1, 1], [1, 1], [0, 0]]
    - [[0, 0], [0, 1], [0, 1], [0, 0]]
    - [[0, 0], [2, 2], [3, 3], [0, 0]]
    - [[0, 0], [0, 0], [1, 1], [1, 1]]
    - [[0, 0], [0, 0], [0, 0], [0, 2]]
