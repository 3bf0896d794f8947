# Shapes that do not broadcast.
op: broadcast_args
cases:
  - name: lengths_differ
    inputs: [{dtype: int32, shape: [2], data: [2, 3]}, {dtype: int32, shape: [2], data: [2, 4]}]
    output: reject
