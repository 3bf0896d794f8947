# Operands that do not broadcast.
op: [logical_and, logical_or]
cases:
  - name: last_axes_differ
    inputs: [{dtype: bool, shape: [2, 3]}, {dtype: bool, shape: [4]}]
    output: reject
