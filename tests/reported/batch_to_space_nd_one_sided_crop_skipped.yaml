op: batch_to_space_nd
cases:
  - name: shows
    attrs: {block_shape: [2, 2], crops: [[0, 1], [0, 0]]}
    inputs:
      - {dtype: float32, shape: [4, 2, 2, 1]}
  - name: clean
    attrs: {block_shape: [2, 2], crops: [[1, 1], [0, 0]]}
    inputs:
      - {dtype: float32, shape: [4, 2, 2, 1]}
