# Inputs whose logarithm is near 0. After: an error that is absolute there, and not relative.
op: log
cases:
  - name: both_sides
    inputs: [{dtype: float32, shape: [8], data: [0.71, 0.99, 0.9999, 0.99999994, 1.0000001, 1.0001, 1.01, 1.41]}]
