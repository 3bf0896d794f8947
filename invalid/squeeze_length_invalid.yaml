# An axis that is longer than 1.
op: squeeze
cases:
  - name: axis_is_longer
    attrs: {axes: [1]}
    inputs: [{dtype: float32, shape: [2, 3]}]
    output: reject
