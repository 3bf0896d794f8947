# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: space_to_batch_nd
cases:
  - name: position_before_image
    attrs: {block_shape: [2, 2]}
    inputs:
      - {dtype: float32, shape: [2, 2, 2, 1], data: [1, 2, 3, 4, 5, 6, 7, 8]}
    output: {shape: [8, 1, 1, 1], data: [1, 5, 2, 6, 3, 7, 4, 8]}
  # The padded row is -7, 1, 2, 3.
  - name: pads_with_the_zero_point
    attrs: {block_shape: [2], pads: [[1, 0]]}
    inputs:
      - {dtype: int8, shape: [1, 3, 1], data: [1, 2, 3], scale: 0.5, zero_point: -7}
    output: {shape: [2, 2, 1], data: [-7, 2, 1, 3]}
