# One small change to a valid case each. Written by `python -m tools.invalid`.
op: space_to_depth
cases:
  - name: x_without_axes
    attrs: {block_size: 1}
    inputs:
      - {dtype: float32, shape: []}
    output: reject
  - name: block_size_too_large
    attrs: {block_size: 4}
    inputs:
      - {dtype: float32, shape: [3, 2, 3, 2]}
    output: reject
  - name: x_longer
    inputs:
      - {dtype: float32, shape: [7, 3, 2, 3]}
    output: reject
  - name: block_size_one_more
    attrs: {block_size: 3}
    inputs:
      - {dtype: float32, shape: [7, 2, 2, 3]}
    output: reject
  - name: x_shorter
    inputs:
      - {dtype: float32, shape: [2, 13, 2, 2]}
    output: reject
