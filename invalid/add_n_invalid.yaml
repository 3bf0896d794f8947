# Inputs of different shapes.
op: add_n
cases:
  - name: shapes_differ
    inputs: [{dtype: float32, shape: [2, 3]}, {dtype: float32, shape: [2, 4]}]
    output: reject
