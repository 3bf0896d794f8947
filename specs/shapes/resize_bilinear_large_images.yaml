# Offsets and pixel counts past 65,535. After: 16-bit counters, sizes and offsets.
op: [resize_bilinear, resize_nearest]
matrix:
  dtype: [float32, int8]
  shape: [[1, 66, 64, 17], [1, 264, 256, 1]]
  output_size: [[33, 16], [66, 128]]
