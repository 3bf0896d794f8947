# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: reciprocal
cases:
  - name: signs_and_zero
    inputs: [{dtype: float32, shape: [4], data: [4, -0.5, 0, .inf]}]
    output: {data: [0.25, -2, .inf, 0]}
