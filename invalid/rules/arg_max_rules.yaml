# One small change to a valid case each. Written by `python -m tools.invalid`.
op: arg_max
cases:
  - name: x_without_axes
    inputs:
      - {dtype: float32, shape: []}
    output: reject
  - name: axis_too_large
    attrs: {axis: 1}
    inputs:
      - {dtype: float32, shape: [2]}
    output: reject
  - name: axis_too_negative
    attrs: {axis: -2}
    inputs:
      - {dtype: float32, shape: [2]}
    output: reject
  - name: axis_twice_too_negative
    attrs: {axis: -2}
    inputs:
      - {dtype: float32, shape: [2]}
    output: reject
  - name: axis_one_more
    attrs: {axis: 1}
    inputs:
      - {dtype: float32, shape: [32]}
    output: reject
