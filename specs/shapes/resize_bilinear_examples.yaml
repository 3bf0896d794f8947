# Outputs worked out from the definition. After: one placement of the pixels taken for another, and ties.
op: resize_bilinear
cases:
  - name: last_pixel_repeats  # 0, 0.5, 1, 1.5
    attrs: {output_size: [1, 4]}
    inputs: &row [{dtype: float32, shape: [1, 1, 2, 1], data: [8, 16]}]
    output: {data: [8, 12, 16, 16]}
  - name: half_pixel_centers  # -0.25, 0.25, 0.75, 1.25
    attrs: {output_size: [1, 4], half_pixel_centers: true}
    inputs: *row
    output: {data: [8, 10, 14, 16]}
  - name: aligned_corners
    attrs: {output_size: [3, 3], align_corners: true}
    inputs: [{dtype: int16, shape: [1, 2, 2, 1], data: [0, 4, 8, 20], scale: 0.5}]
    output: {data: [0, 2, 4, 4, 8, 12, 8, 14, 20]}
  - name: ties_leave_zero  # 1.5 and -1.5, of the stored values
    attrs: {output_size: [1, 3], align_corners: true}
    inputs: [{dtype: int8, shape: [1, 1, 2, 2], data: [1, -1, 2, -2], scale: 0.5, zero_point: 9}]
    output: {data: [1, -1, 2, -2, 2, -2]}
    follow_profile: true
