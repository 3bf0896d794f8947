# Axes that are not there.
op: [mean, sum, reduce_max, reduce_min, reduce_prod, reverse, squeeze]
cases:
  - name: axis_is_the_rank
    attrs: {axes: [2]}
    inputs: [{dtype: float32, shape: [2, 3]}]
    output: reject
  - name: axis_is_too_negative
    attrs: {axes: [-3]}
    inputs: [{dtype: float32, shape: [2, 3]}]
    output: reject
