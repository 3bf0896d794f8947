# One small change to a valid case each. Written by `python -m tools.invalid`.
op: reduce_min
cases:
  - name: x_without_axes
    attrs: {axes: [-2, 1]}
    inputs:
      - {dtype: float32, shape: []}
    output: reject
  - name: axes_too_large
    attrs: {axes: [2, 1]}
    inputs:
      - {dtype: float32, shape: [2, 8]}
    output: reject
  - name: axes_too_negative
    attrs: {axes: [-3, 1]}
    inputs:
      - {dtype: float32, shape: [2, 8]}
    output: reject
  - name: axes_twice_too_negative
    attrs: {axes: [-4, 1]}
    inputs:
      - {dtype: float32, shape: [2, 8]}
    output: reject
  - name: axes_one_more
    attrs: {axes: [-2, 2]}
    inputs:
      - {dtype: float32, shape: [2, 8]}
    output: reject
  - name: axes_with_the_same_sum
    attrs: {axes: [-2, 5, -1]}
    inputs:
      - {dtype: float32, shape: [5, 4, 3]}
    output: reject
  - name: axes_with_an_entry_less
    attrs: {axes: []}
    inputs:
      - {dtype: float32, shape: [5]}
    output: reject
