# One small change to a valid case each. Written by `python -m tools.invalid`.
op: arg_min
cases:
  - name: x_without_axes
    inputs:
      - {dtype: float32, shape: []}
    output: reject
  - name: axis_too_large
    attrs: {axis: 2}
    inputs:
      - {dtype: float32, shape: [2, 4]}
    output: reject
  - name: axis_too_negative
    attrs: {axis: -3}
    inputs:
      - {dtype: float32, shape: [2, 4]}
    output: reject
  - name: axis_twice_too_negative
    attrs: {axis: -3}
    inputs:
      - {dtype: float32, shape: [2, 4]}
    output: reject
  - name: axis_one_more
    attrs: {axis: 3}
    inputs:
      - {dtype: float32, shape: [8, 6, 5]}
    output: reject
