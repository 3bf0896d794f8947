# One small change to a valid case each. Written by `python -m tools.invalid`.
op: axis_softmax
cases:
  - name: x_without_axes
    attrs: {axis: 0}
    inputs:
      - {dtype: float32, shape: []}
    output: reject
  - name: axis_too_large
    attrs: {axis: 2}
    inputs:
      - {dtype: float32, shape: [3, 2]}
    output: reject
  - name: axis_too_negative
    attrs: {axis: -3}
    inputs:
      - {dtype: float32, shape: [3, 2]}
    output: reject
  - name: axis_twice_too_negative
    attrs: {axis: -4}
    inputs:
      - {dtype: float32, shape: [3, 2]}
    output: reject
  - name: axis_one_more
    attrs: {axis: 2}
    inputs:
      - {dtype: float32, shape: [2, 5]}
    output: reject
