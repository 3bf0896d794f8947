# The usual ratios, up and down, in each convention.
op: [resize_bilinear, resize_nearest]
matrix:
  dtype: [float32, int8]
  shape: [[1, 4, 4, 3], [2, 4, 4, 4], [1, 1, 1, 4]]
  output_size: [[1, 1], [2, 2], [3, 3], [4, 4], [4, 8], [6, 6], [8, 8], [12, 12], [16, 16]]
  align_corners: [false, true]
  half_pixel_centers: [false, true]
exclude:
  - {shape: [[1, 1, 1, 4]], output_size: [[2, 2], [3, 3], [4, 8], [6, 6], [8, 8], [12, 12], [16, 16]]}
  - {align_corners: true, half_pixel_centers: true}
