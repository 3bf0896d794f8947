# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: batch_to_space_nd
cases:
  - name: position_before_image
    attrs: {block_shape: [2, 2]}
    inputs:
      - {dtype: float32, shape: [8, 1, 1, 1], data: [1, 2, 3, 4, 5, 6, 7, 8]}
    output: {shape: [2, 2, 2, 1], data: [1, 3, 5, 7, 2, 4, 6, 8]}
  # The whole row is 1, 3, 2, 4.
  - name: crops_after_interleaving
    attrs: {block_shape: [2], crops: [[1, 0]]}
    inputs:
      - {dtype: int8, shape: [2, 2, 1], data: [1, 2, 3, 4], scale: 0.5}
    output: {shape: [1, 3, 1], data: [3, 2, 4]}
