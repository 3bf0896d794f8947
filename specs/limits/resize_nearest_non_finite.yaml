# One infinity of each sign and one NaN. They must reach the outputs that read them, and no others.
op: resize_nearest
matrix:
  shape: [1, 3, 4, 2]
  output_size: [[6, 8], [5, 7]]
  values: non_finite
