op: space_to_batch_nd
cases:
  - name: shows
    attrs: {block_shape: [2, 2], pads: [[2, 2], [2, 2]]}
    inputs:
      - {dtype: int8, shape: [1, 4, 4, 1], scale: 0.1, zero_point: -128}
  - name: clean
    attrs: {block_shape: [2, 2], pads: [[0, 0], [0, 0]]}
    inputs:
      - {dtype: int8, shape: [1, 4, 4, 1], scale: 0.1, zero_point: -128}
