# One small change to a valid case each. Written by `python -m tools.invalid`.
op: slice
cases:
  - name: x_without_axes
    inputs:
      - {dtype: float32, shape: []}
    output: reject
  - name: begin_too_large
    attrs: {begin: [8]}
    inputs:
      - {dtype: float32, shape: [7]}
    output: reject
  - name: begin_with_an_entry_less
    attrs: {begin: []}
    inputs:
      - {dtype: float32, shape: [7]}
    output: reject
  - name: sizes_one_more
    attrs: {sizes: [0]}
    inputs:
      - {dtype: float32, shape: [7]}
    output: reject
  - name: sizes_too_large
    attrs: {sizes: [8]}
    inputs:
      - {dtype: float32, shape: [7]}
    output: reject
  - name: sizes_too_negative
    attrs: {sizes: [-9]}
    inputs:
      - {dtype: float32, shape: [7]}
    output: reject
  - name: sizes_twice_too_negative
    attrs: {sizes: [-9]}
    inputs:
      - {dtype: float32, shape: [7]}
    output: reject
  - name: sizes_with_an_entry_less
    attrs: {sizes: []}
    inputs:
      - {dtype: float32, shape: [7]}
    output: reject
  - name: sizes_with_the_same_sum
    attrs: {sizes: [-2, 0]}
    inputs:
      - {dtype: float32, shape: [2, 4]}
    output: reject
  - name: x_shorter
    attrs: {sizes: [8, 5]}
    inputs:
      - {dtype: float32, shape: [7, 7]}
    output: reject
  - name: begin_one_more
    attrs: {begin: [1, 0], sizes: [8, 5]}
    inputs:
      - {dtype: float32, shape: [8, 7]}
    output: reject
  - name: sizes_with_an_entry_more
    attrs: {sizes: [8, 5, 5]}
    inputs:
      - {dtype: float32, shape: [8, 7]}
    output: reject
  - name: begin_with_an_entry_more
    attrs: {begin: [1, 2, 2]}
    inputs:
      - {dtype: float32, shape: [5, 7]}
    output: reject
  - name: sizes_with_an_entry_twice
    attrs: {begin: [2, 1], sizes: [2, 2]}
    inputs:
      - {dtype: float32, shape: [3, 3]}
    output: reject
  - name: begin_with_an_entry_twice
    attrs: {begin: [7, 7, 1, 0], sizes: [-1, -1, 2, -1]}
    inputs:
      - {dtype: float32, shape: [5, 8, 3, 2]}
    output: reject
