# Up, down and to one pixel, under each placement of the pixels. After: a wrong ratio or centre, height and width
# swapped, and a read past the last row or column.
op: [resize_bilinear, resize_nearest]
matrix:
  dtype: [float32, int8, int16]
  shape: [[1, 4, 6, 3], [2, 5, 3, 8], [1, 1, 7, 17]]
  output_size: [[8, 12], [2, 3], [7, 5], [1, 4], [5, 3], [13, 1]]
  align_corners: [false, true]
  half_pixel_centers: [false, true]
cover: 3
exclude:
  - {align_corners: true, half_pixel_centers: true}
