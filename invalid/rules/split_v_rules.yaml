# One small change to a valid case each. Written by `python -m tools.invalid`.
op: split_v
cases:
  - name: x_longer
    attrs: {sizes: [2, 3, 3]}
    inputs:
      - {dtype: float32, shape: [6, 9]}
    output: reject
  - name: x_shorter
    attrs: {sizes: [2, 3, 3]}
    inputs:
      - {dtype: float32, shape: [6, 7]}
    output: reject
  - name: x_without_axes
    attrs: {sizes: [2, 3, 3]}
    inputs:
      - {dtype: float32, shape: []}
    output: reject
  - name: axis_one_more
    attrs: {axis: 0, sizes: [2, 3, 3]}
    inputs:
      - {dtype: float32, shape: [6, 8]}
    output: reject
  - name: axis_too_large
    attrs: {axis: 2, sizes: [2, 3, 3]}
    inputs:
      - {dtype: float32, shape: [6, 8]}
    output: reject
  - name: axis_too_negative
    attrs: {axis: -3, sizes: [2, 3, 3]}
    inputs:
      - {dtype: float32, shape: [6, 8]}
    output: reject
  - name: axis_twice_too_negative
    attrs: {axis: -3, sizes: [2, 3, 3]}
    inputs:
      - {dtype: float32, shape: [6, 8]}
    output: reject
  - name: sizes_one_more
    attrs: {sizes: [3, 3, 3]}
    inputs:
      - {dtype: float32, shape: [6, 8]}
    output: reject
  - name: sizes_too_large
    attrs: {sizes: [9, 3, 3]}
    inputs:
      - {dtype: float32, shape: [6, 8]}
    output: reject
  - name: sizes_too_negative
    attrs: {sizes: [-10, 3, 3]}
    inputs:
      - {dtype: float32, shape: [6, 8]}
    output: reject
  - name: sizes_twice_too_negative
    attrs: {sizes: [-16, 3, 3]}
    inputs:
      - {dtype: float32, shape: [6, 8]}
    output: reject
  - name: sizes_with_an_entry_more
    attrs: {sizes: [2, 3, 3, 3]}
    inputs:
      - {dtype: float32, shape: [6, 8]}
    output: reject
  - name: sizes_with_an_entry_less
    attrs: {sizes: [3, 3]}
    inputs:
      - {dtype: float32, shape: [6, 8]}
    output: reject
  - name: sizes_with_an_entry_twice
    attrs: {sizes: [3, 3, 3]}
    inputs:
      - {dtype: float32, shape: [6, 8]}
    output: reject
  - name: sizes_with_the_same_sum
    attrs: {sizes: [-2, 7, 3]}
    inputs:
      - {dtype: float32, shape: [6, 8]}
    output: reject
  - name: axis_one_more_2
    attrs: {axis: 1, sizes: [-1, 1, 1]}
    inputs:
      - {dtype: float32, shape: [3]}
    output: reject
