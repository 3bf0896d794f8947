# Channel counts around SIMD widths, with and without padding among them. After: block copies of the wrong length.
op: pad
matrix:
  dtype: [float32, int8, int16]
  size: [3, 3]
  channels: [1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65, 124, 125, 127, 128, 129, 255, 256, 257]
  pads: [[[0, 0], [1, 1], [1, 1], [0, 0]], [[0, 0], [0, 1], [0, 0], [1, 1]]]
  mode: [zero, constant, symmetric]
  value: 0.3
  batch: 1..2
  values: [random, extremes]
cover: 2
