# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: erf
cases:
  - name: from_a_table
    inputs: [{dtype: float32, shape: [5], data: [0, 0.5, 1, -2, 10]}]
    output: {data: [0, 0.520499878, 0.842700793, -0.995322265, 1]}
