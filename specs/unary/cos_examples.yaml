# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: cos
cases:
  - name: radians
    inputs: [{dtype: float32, shape: [4], data: [0, 1, -2, 4]}]
    output: {data: [1, 0.540302306, -0.416146837, -0.653643621]}
  - name: no_angle
    inputs: [{dtype: float32, shape: [2], data: [.inf, .nan]}]
    output: {data: [.nan, .nan]}
