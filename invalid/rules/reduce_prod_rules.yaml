# One small change to a valid case each. Written by `python -m tools.invalid`.
op: reduce_prod
cases:
  - name: x_without_axes
    attrs: {axes: [-1]}
    inputs:
      - {dtype: float32, shape: []}
    output: reject
  - name: axes_too_large
    attrs: {axes: [1]}
    inputs:
      - {dtype: float32, shape: [3]}
    output: reject
  - name: axes_too_negative
    attrs: {axes: [-2]}
    inputs:
      - {dtype: float32, shape: [3]}
    output: reject
  - name: axes_twice_too_negative
    attrs: {axes: [-2]}
    inputs:
      - {dtype: float32, shape: [3]}
    output: reject
  - name: axes_with_an_entry_less
    attrs: {axes: []}
    inputs:
      - {dtype: float32, shape: [3]}
    output: reject
  - name: axes_one_more
    attrs: {axes: [1]}
    inputs:
      - {dtype: float32, shape: [3]}
    output: reject
  - name: axes_with_the_same_sum
    attrs: {axes: [-2, 4], keep_dims: True}
    inputs:
      - {dtype: float32, shape: [2, 4]}
    output: reject
