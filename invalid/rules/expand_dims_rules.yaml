# One small change to a valid case each. Written by `python -m tools.invalid`.
op: expand_dims
cases:
  - name: axis_too_large
    attrs: {axis: 5}
    inputs:
      - {dtype: float32, shape: [4, 3]}
    output: reject
  - name: axis_too_negative
    attrs: {axis: -6}
    inputs:
      - {dtype: float32, shape: [4, 3]}
    output: reject
  - name: axis_one_more
    attrs: {axis: 1}
    inputs:
      - {dtype: float32, shape: []}
    output: reject
  - name: axis_twice_too_negative
    attrs: {axis: -4}
    inputs:
      - {dtype: float32, shape: []}
    output: reject
  - name: x_without_axes
    attrs: {axis: -3}
    inputs:
      - {dtype: float32, shape: []}
    output: reject
