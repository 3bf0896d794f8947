op: resize_bilinear
cases:
  - name: shows
    attrs: {output_size: [4, 4], half_pixel_centers: true}
    inputs:
      - {dtype: float32, shape: [1, 2, 2, 1], data: [1, 2, 3, 4]}
  - name: clean
    attrs: {output_size: [4, 4], half_pixel_centers: false}
    inputs:
      - {dtype: float32, shape: [1, 2, 2, 1], data: [1, 2, 3, 4]}
