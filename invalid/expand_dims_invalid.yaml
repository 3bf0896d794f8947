# Axes that are not there.
op: expand_dims
cases:
  - name: axis_is_too_great
    attrs: {axis: 3}
    inputs: [{dtype: float32, shape: [2, 3]}]
    output: reject
  - name: axis_is_too_negative
    attrs: {axis: -4}
    inputs: [{dtype: float32, shape: [2, 3]}]
    output: reject
