# Ratios at which a position that should be whole falls short in float32. After: positions in another precision.
op: resize_nearest
matrix:
  dtype: [float32, int8, int16]
  shape: [[1, 14, 26, 1], [1, 2, 2, 2]]
  output_size: [[46, 22], [41, 82]]
  align_corners: [false, true]
  half_pixel_centers: [false, true]
cover: all
exclude:
  - {align_corners: true, half_pixel_centers: true}
