# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: hard_sigmoid
cases:
  - name: both_bends
    attrs: {alpha: 0.25}
    inputs: [{dtype: float32, shape: [5], data: [-3, -1, 0, 1, 3]}]
    output: {data: [0, 0.25, 0.5, 0.75, 1]}
