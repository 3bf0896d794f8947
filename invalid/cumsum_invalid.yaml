# Axes that are not there.
op: [cumsum, arg_max, arg_min, axis_softmax, unpack, split]
cases:
  - name: axis_is_the_rank
    attrs: {axis: 2}
    inputs: [{dtype: float32, shape: [2, 4]}]
    output: reject
  - name: axis_is_too_negative
    attrs: {axis: -3}
    inputs: [{dtype: float32, shape: [2, 4]}]
    output: reject
