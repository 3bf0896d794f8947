# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: depth_to_space
cases:
  - name: two_blocks
    inputs:
      - {dtype: float32, shape: [1, 1, 2, 4], data: [1, 2, 3, 4, 5, 6, 7, 8]}
    output: {shape: [1, 2, 4, 1], data: [1, 2, 5, 6, 3, 4, 7, 8]}
  - name: channels_stay_together
    inputs:
      - {dtype: int8, shape: [1, 1, 1, 8], data: [1, -1, 2, -2, 3, -3, 4, -4], scale: 0.5}
    output: {shape: [1, 2, 2, 2], data: [1, -1, 2, -2, 3, -3, 4, -4]}
