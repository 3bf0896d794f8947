# Small cases that meet known deviations.
op: fill
cases:
  - name: filled_scalar
    inputs: [{dtype: float32, shape: [], data: 2}]
