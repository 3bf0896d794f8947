# One small change to a valid case each. Written by `python -m tools.invalid`.
op: strided_slice
cases:
  - name: x_without_axes
    attrs: {begin: [1], end: [-6]}
    inputs:
      - {dtype: float32, shape: []}
    output: reject
  - name: begin_with_an_entry_more
    attrs: {begin: [1, 1], end: [-6]}
    inputs:
      - {dtype: float32, shape: [8]}
    output: reject
  - name: begin_with_an_entry_less
    attrs: {begin: [], end: [-6]}
    inputs:
      - {dtype: float32, shape: [8]}
    output: reject
  - name: end_with_an_entry_more
    attrs: {begin: [1], end: [-6, -6]}
    inputs:
      - {dtype: float32, shape: [8]}
    output: reject
  - name: end_with_an_entry_less
    attrs: {begin: [1], end: []}
    inputs:
      - {dtype: float32, shape: [8]}
    output: reject
  - name: strides_with_an_entry_less
    attrs: {begin: [1], end: [-6], strides: []}
    inputs:
      - {dtype: float32, shape: [8]}
    output: reject
  - name: strides_one_more
    attrs: {begin: [-2, -5, 2, 3], end: [-4, 1, 1, -4], strides: [-2, 7, 0, -1]}
    inputs:
      - {dtype: float32, shape: [2, 5, 4, 3]}
    output: reject
  - name: strides_with_an_entry_more
    attrs: {begin: [-2, -5, 2, 3], end: [-4, 1, 1, -4], strides: [-2, 7, -1, -1, -1]}
    inputs:
      - {dtype: float32, shape: [2, 5, 4, 3]}
    output: reject
  - name: strides_too_negative
    attrs: {begin: [2], end: [1], strides: [-10], shrink_axes: [0]}
    inputs:
      - {dtype: float32, shape: [8]}
    output: reject
  - name: strides_twice_too_negative
    attrs: {begin: [2], end: [1], strides: [-17], shrink_axes: [0]}
    inputs:
      - {dtype: float32, shape: [8]}
    output: reject
  - name: shrink_axes_one_more
    attrs: {begin: [2], end: [1], shrink_axes: [1]}
    inputs:
      - {dtype: float32, shape: [8]}
    output: reject
  - name: shrink_axes_too_large
    attrs: {begin: [2], end: [1], shrink_axes: [1]}
    inputs:
      - {dtype: float32, shape: [8]}
    output: reject
  - name: shrink_axes_too_negative
    attrs: {begin: [2], end: [1], shrink_axes: [-2]}
    inputs:
      - {dtype: float32, shape: [8]}
    output: reject
  - name: shrink_axes_twice_too_negative
    attrs: {begin: [2], end: [1], shrink_axes: [-2]}
    inputs:
      - {dtype: float32, shape: [8]}
    output: reject
  - name: strides_with_the_same_sum
    attrs: {begin: [0, 1, -3], end: [2, 1, 3], strides: [-2, 4, 1], shrink_axes: [-2, 2, -3]}
    inputs:
      - {dtype: float32, shape: [17, 4, 3]}
    output: reject
  - name: shrink_axes_with_the_same_sum
    attrs: {begin: [1, -2], end: [4, 2], shrink_axes: [-2, 3]}
    inputs:
      - {dtype: float32, shape: [3, 2]}
    output: reject
  - name: strides_with_the_same_sum_2
    attrs: {begin: [-2, -2, 5], end: [-3, -5, 0], strides: [-2, 0, -1]}
    inputs:
      - {dtype: float32, shape: [3, 4, 5]}
    output: reject
