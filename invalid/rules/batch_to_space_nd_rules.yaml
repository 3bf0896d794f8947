# One small change to a valid case each. Written by `python -m tools.invalid`.
op: batch_to_space_nd
cases:
  - name: x_longer
    attrs: {block_shape: [3], crops: [[0, 2]]}
    inputs:
      - {dtype: float32, shape: [7, 4, 2]}
    output: reject
  - name: x_shorter
    attrs: {block_shape: [3], crops: [[0, 2]]}
    inputs:
      - {dtype: float32, shape: [5, 4, 2]}
    output: reject
  - name: x_without_axes
    attrs: {block_shape: [3], crops: [[0, 2]]}
    inputs:
      - {dtype: float32, shape: []}
    output: reject
  - name: block_shape_one_more
    attrs: {block_shape: [4], crops: [[0, 2]]}
    inputs:
      - {dtype: float32, shape: [6, 4, 2]}
    output: reject
  - name: block_shape_too_large
    attrs: {block_shape: [7], crops: [[0, 2]]}
    inputs:
      - {dtype: float32, shape: [6, 4, 2]}
    output: reject
  - name: block_shape_with_an_entry_more
    attrs: {block_shape: [3, 3], crops: [[0, 2]]}
    inputs:
      - {dtype: float32, shape: [6, 4, 2]}
    output: reject
  - name: block_shape_with_an_entry_less
    attrs: {block_shape: [], crops: [[0, 2]]}
    inputs:
      - {dtype: float32, shape: [6, 4, 2]}
    output: reject
  - name: crops_with_an_entry_more
    attrs: {block_shape: [3], crops: [[0, 2], [0, 2]]}
    inputs:
      - {dtype: float32, shape: [6, 4, 2]}
    output: reject
  - name: crops_with_an_entry_less
    attrs: {block_shape: [3, 2], crops: [[0, 5]]}
    inputs:
      - {dtype: float32, shape: [12, 2, 3, 3]}
    output: reject
  - name: block_shape_with_an_entry_twice
    attrs: {block_shape: [3, 3], crops: [[0, 0], [5, 0]]}
    inputs:
      - {dtype: float32, shape: [6, 2, 3, 4]}
    output: reject
