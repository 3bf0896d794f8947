# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: clip
cases:
  - name: both_ends
    attrs: {low: -1, high: 6}
    inputs: [{dtype: float32, shape: [4], data: [-3, -1, 0.5, 7]}]
    output: {data: [-1, -1, 0.5, 6]}
