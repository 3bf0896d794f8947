# Blocks that do not divide their axes.
op: [depth_to_space, space_to_depth]
cases:
  - name: block_does_not_divide
    attrs: {block_size: 3}
    inputs: [{dtype: float32, shape: [1, 4, 4, 4]}]
    output: reject
