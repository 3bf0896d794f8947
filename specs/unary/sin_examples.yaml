# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: sin
cases:
  - name: radians
    inputs: [{dtype: float32, shape: [4], data: [0, 1, -2, 4]}]
    output: {data: [0, 0.841470985, -0.909297427, -0.756802495]}
  - name: no_angle
    inputs: [{dtype: float32, shape: [2], data: [.inf, .nan]}]
    output: {data: [.nan, .nan]}
