# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: softplus
cases:
  - name: from_a_table  # log 2, log(1 + e), and 1 less
    inputs: [{dtype: float32, shape: [4], data: [0, 1, -1, 100]}]
    output: {data: [0.693147181, 1.3132616875, 0.313261688, 100]}
