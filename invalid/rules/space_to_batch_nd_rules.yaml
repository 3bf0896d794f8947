# One small change to a valid case each. Written by `python -m tools.invalid`.
op: space_to_batch_nd
cases:
  - name: x_longer
    attrs: {block_shape: [2], pads: [[2, 5]]}
    inputs:
      - {dtype: float32, shape: [5, 4, 3]}
    output: reject
  - name: x_shorter
    attrs: {block_shape: [2], pads: [[2, 5]]}
    inputs:
      - {dtype: float32, shape: [5, 2, 3]}
    output: reject
  - name: x_without_axes
    attrs: {block_shape: [2], pads: [[2, 5]]}
    inputs:
      - {dtype: float32, shape: []}
    output: reject
  - name: block_shape_one_more
    attrs: {block_shape: [3], pads: [[2, 5]]}
    inputs:
      - {dtype: float32, shape: [5, 3, 3]}
    output: reject
  - name: block_shape_too_large
    attrs: {block_shape: [6], pads: [[2, 5]]}
    inputs:
      - {dtype: float32, shape: [5, 3, 3]}
    output: reject
  - name: block_shape_with_an_entry_more
    attrs: {block_shape: [2, 2], pads: [[2, 5]]}
    inputs:
      - {dtype: float32, shape: [5, 3, 3]}
    output: reject
  - name: block_shape_with_an_entry_less
    attrs: {block_shape: [], pads: [[2, 5]]}
    inputs:
      - {dtype: float32, shape: [5, 3, 3]}
    output: reject
  - name: pads_one_more
    attrs: {block_shape: [2], pads: [[3, 5]]}
    inputs:
      - {dtype: float32, shape: [5, 3, 3]}
    output: reject
  - name: pads_too_large
    attrs: {block_shape: [2], pads: [[2, 6]]}
    inputs:
      - {dtype: float32, shape: [5, 3, 3]}
    output: reject
  - name: pads_with_an_entry_twice
    attrs: {block_shape: [2], pads: [[5, 5]]}
    inputs:
      - {dtype: float32, shape: [5, 3, 3]}
    output: reject
  - name: pads_with_an_entry_more
    attrs: {block_shape: [2], pads: [[2, 5], [2, 5]]}
    inputs:
      - {dtype: float32, shape: [5, 3, 3]}
    output: reject
  - name: block_shape_with_an_entry_twice
    attrs: {block_shape: [3, 3], pads: [[0, 0], [0, 0]]}
    inputs:
      - {dtype: float32, shape: [5, 4, 3, 2]}
    output: reject
  - name: pads_with_an_entry_less
    attrs: {block_shape: [2, 3], pads: [[0, 0]]}
    inputs:
      - {dtype: float32, shape: [5, 4, 3, 2]}
    output: reject
