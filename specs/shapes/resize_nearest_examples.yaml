# Outputs worked out from the definition. After: one placement of the pixels taken for another.
op: resize_nearest
cases:
  - name: positions_round_down  # 0, 0.6, 1.2, 1.8, 2.4
    attrs: {output_size: [1, 5]}
    inputs: &row [{dtype: int8, shape: [1, 1, 3, 1], data: [10, 20, 30], scale: 0.5}]
    output: {data: [10, 10, 20, 20, 30]}
  - name: aligned_corners_round_to_the_nearest  # 0, 0.5, 1, 1.5, 2
    attrs: {output_size: [1, 5], align_corners: true}
    inputs: *row
    output: {data: [10, 20, 20, 30, 30]}
  - name: half_pixel_centers  # the centres lie at 0.3, 0.9, 1.5, 2.1, 2.7
    attrs: {output_size: [1, 5], half_pixel_centers: true}
    inputs: *row
    output: {data: [10, 10, 20, 30, 30]}
