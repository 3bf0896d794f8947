# One small change to a valid case each. Written by `python -m tools.invalid`.
op: unpack
cases:
  - name: x_without_axes
    inputs:
      - {dtype: float32, shape: []}
    output: reject
  - name: axis_too_large
    attrs: {axis: 2}
    inputs:
      - {dtype: float32, shape: [4, 9]}
    output: reject
  - name: axis_too_negative
    attrs: {axis: -3}
    inputs:
      - {dtype: float32, shape: [4, 9]}
    output: reject
  - name: axis_twice_too_negative
    attrs: {axis: -4}
    inputs:
      - {dtype: float32, shape: [4, 9]}
    output: reject
  - name: axis_one_more
    attrs: {axis: 1}
    inputs:
      - {dtype: float32, shape: [4]}
    output: reject
  - name: x_longer
    inputs:
      - {dtype: float32, shape: [17]}
    output: reject
  - name: axis_one_more_2
    attrs: {axis: 1}
    inputs:
      - {dtype: float32, shape: [7, 17]}
    output: reject
