op: resize_bilinear
cases:
  - name: shows
    attrs: {output_size: [4, 4], half_pixel_centers: true}
    inputs:
      - {dtype: int8, shape: [1, 2, 2, 1], data: [0, 40, 60, 100], scale: 0.1}
  - name: clean
    attrs: {output_size: [4, 4], half_pixel_centers: false}
    inputs:
      - {dtype: int8, shape: [1, 2, 2, 1], data: [0, 40, 60, 100], scale: 0.1}
