# One element, which a shortcut may return before it looks at the axes.
op: [mean, sum, reduce_max, reverse]
cases:
  - {name: axis_is_the_rank, attrs: {axes: [2]}, inputs: [{dtype: float32, shape: [1, 1]}], output: reject}
