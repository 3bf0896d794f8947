# Inputs that differ off the axis, and axes that are not there.
op: [concatenation, pack]
cases:
  - name: shapes_differ
    attrs: {axis: 0}
    inputs: [{dtype: float32, shape: [2, 3]}, {dtype: float32, shape: [2, 4]}]
    output: reject
  - name: ranks_differ
    attrs: {axis: 0}
    inputs: [{dtype: float32, shape: [2, 3]}, {dtype: float32, shape: [2, 3, 1]}]
    output: reject
  - name: axis_is_too_great
    attrs: {axis: 3}
    inputs: [{dtype: float32, shape: [2, 3]}, {dtype: float32, shape: [2, 3]}]
    output: reject
  - name: axis_is_too_negative
    attrs: {axis: -4}
    inputs: [{dtype: float32, shape: [2, 3]}, {dtype: float32, shape: [2, 3]}]
    output: reject
