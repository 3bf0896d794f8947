# One small change to a valid case each. Written by `python -m tools.invalid`.
op: reduce_all
cases:
  - name: x_without_axes
    attrs: {axes: [-1]}
    inputs:
      - {dtype: bool, shape: []}
    output: reject
  - name: axes_too_large
    attrs: {axes: [1]}
    inputs:
      - {dtype: bool, shape: [3]}
    output: reject
  - name: axes_too_negative
    attrs: {axes: [-2]}
    inputs:
      - {dtype: bool, shape: [3]}
    output: reject
  - name: axes_twice_too_negative
    attrs: {axes: [-2]}
    inputs:
      - {dtype: bool, shape: [3]}
    output: reject
  - name: axes_with_an_entry_less
    attrs: {axes: []}
    inputs:
      - {dtype: bool, shape: [3]}
    output: reject
  - name: axes_one_more
    attrs: {axes: [1]}
    inputs:
      - {dtype: bool, shape: [4]}
    output: reject
  - name: axes_with_the_same_sum
    attrs: {axes: [-2, 2]}
    inputs:
      - {dtype: bool, shape: [6, 8]}
    output: reject
