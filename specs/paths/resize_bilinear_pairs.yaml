# Many pairs of lengths: a position that is worked out in floats passes the last pixel in a few.
op: resize_bilinear
matrix:
  size: [[8, 15], [12, 14], [16, 28], [29, 30]]
  output_size: [[14, 26], [20, 38], [24, 42], [27, 50], [40, 56], [46, 64], [51, 75], [22, 100]]
  align_corners: [false, true]
