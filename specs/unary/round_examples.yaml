# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: round
cases:
  # floor(x + 0.5) in float32 would give 1 for 0.49999997, and 8388610 for 8388609.
  - name: ties_to_even
    inputs: [{dtype: float32, shape: [9], data: [-2.5, -1.5, -0.25, 0.49999997, 0.5, 1.5, 2, 8388609, 3e9]}]
    output: {data: [-2, -2, 0, 0, 0, 2, 2, 8388609, 3e9]}
