# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: square
cases:
  - name: both_signs
    inputs: [{dtype: float32, shape: [4], data: [-3, 0, 0.5, 1e30]}]
    output: {data: [9, 0, 0.25, .inf]}
