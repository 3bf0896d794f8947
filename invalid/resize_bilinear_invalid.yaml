# Two conventions at once.
op: [resize_bilinear, resize_nearest]
cases:
  - name: both_conventions
    attrs: {output_size: [8, 8], align_corners: true, half_pixel_centers: true}
    inputs: [{dtype: float32, shape: [1, 4, 4, 4]}]
    output: reject
