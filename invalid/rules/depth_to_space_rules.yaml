# One small change to a valid case each. Written by `python -m tools.invalid`.
op: depth_to_space
cases:
  - name: x_longer
    inputs:
      - {dtype: float32, shape: [2, 2, 2, 13]}
    output: reject
  - name: x_shorter
    inputs:
      - {dtype: float32, shape: [2, 2, 2, 11]}
    output: reject
  - name: x_without_axes
    inputs:
      - {dtype: float32, shape: []}
    output: reject
  - name: block_size_one_more
    attrs: {block_size: 3}
    inputs:
      - {dtype: float32, shape: [2, 2, 2, 12]}
    output: reject
  - name: block_size_too_large
    attrs: {block_size: 13}
    inputs:
      - {dtype: float32, shape: [2, 2, 2, 12]}
    output: reject
