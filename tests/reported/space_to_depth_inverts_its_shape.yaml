op: space_to_depth
cases:
  - name: shows
    attrs: {block_size: 2}
    inputs:
      - {dtype: float32, shape: [1, 2, 2, 4]}
  - name: clean
    attrs: {block_size: 1}
    inputs:
      - {dtype: float32, shape: [1, 2, 2, 4]}
