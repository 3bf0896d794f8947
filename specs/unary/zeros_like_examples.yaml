# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: zeros_like
cases:
  # x - x and 0 · x would give NaN.
  - name: whatever_the_values
    inputs: [{dtype: float32, shape: [3], data: [3, .nan, .inf]}]
    output: {data: [0, 0, 0]}
