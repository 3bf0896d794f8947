# One small change to a valid case each. Written by `python -m tools.invalid`.
op: reduce_max
cases:
  - name: x_without_axes
    attrs: {axes: [-1, 0]}
    inputs:
      - {dtype: float32, shape: []}
    output: reject
  - name: axes_too_large
    attrs: {axes: [2, 0]}
    inputs:
      - {dtype: float32, shape: [17, 5]}
    output: reject
  - name: axes_too_negative
    attrs: {axes: [-3, 0]}
    inputs:
      - {dtype: float32, shape: [17, 5]}
    output: reject
  - name: axes_twice_too_negative
    attrs: {axes: [-3, 0]}
    inputs:
      - {dtype: float32, shape: [17, 5]}
    output: reject
  - name: axes_one_more
    attrs: {axes: [4, 1]}
    inputs:
      - {dtype: float32, shape: [2, 5, 5, 5]}
    output: reject
  - name: axes_with_an_entry_less
    attrs: {axes: []}
    inputs:
      - {dtype: float32, shape: [2, 2, 3]}
    output: reject
  - name: axes_with_the_same_sum
    attrs: {axes: [-2, 5, 3, -2], keep_dims: True}
    inputs:
      - {dtype: float32, shape: [2, 5, 3, 4]}
    output: reject
