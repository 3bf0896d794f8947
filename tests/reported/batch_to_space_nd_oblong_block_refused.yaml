op: batch_to_space_nd
cases:
  - name: shows
    attrs: {block_shape: [2, 3]}
    inputs:
      - {dtype: float32, shape: [6, 2, 2, 3]}
  - name: clean
    attrs: {block_shape: [2, 2]}
    inputs:
      - {dtype: float32, shape: [4, 2, 2, 3]}
