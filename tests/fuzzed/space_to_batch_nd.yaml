# Small cases that meet known deviations.
op: space_to_batch_nd
cases:
  - name: padded_blocks
    attrs: {block_shape: [2], pads: [[1, 2]]}
    inputs: [{dtype: int8, shape: [1, 3, 2], scale: 0.5, zero_point: -7}]
