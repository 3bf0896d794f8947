# Blocks that do not divide their axes.
op: [space_to_batch_nd, batch_to_space_nd]
cases:
  - name: block_does_not_divide
    attrs: {block_shape: [3, 3]}
    inputs: [{dtype: float32, shape: [1, 4, 4, 4]}]
    output: reject
