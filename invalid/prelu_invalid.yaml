# Slopes that do not broadcast.
op: prelu
cases:
  - name: last_axes_differ
    inputs: [{dtype: float32, shape: [2, 3]}, {dtype: float32, shape: [4]}]
    output: reject
