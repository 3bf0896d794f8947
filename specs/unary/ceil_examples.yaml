# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: ceil
cases:
  - name: upward
    inputs: [{dtype: float32, shape: [9], data: [-2.5, -1.5, -0.25, 0.49999997, 0.5, 1.5, 2, 8388609, 3e9]}]
    output: {data: [-2, -1, 0, 1, 1, 2, 2, 8388609, 3e9]}
