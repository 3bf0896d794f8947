# Halves, range ends and long axes. After: ties that round the wrong way, a blend that overflows 32 bits, and positions
# in another precision.
op: resize_bilinear
matrix:
  dtype: [float32, int8, int16]
  shape: [1, 3, 4, 8]
  output_size: [[6, 8], [24, 32], [2, 101]]
  half_pixel_centers: [false, true]
  values: [random, extremes, negative]
cover: 2
