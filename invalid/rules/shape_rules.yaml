# One small change to a valid case each. Written by `python -m tools.invalid`.
op: shape
cases:
  - name: x_without_axes
    inputs:
      - {dtype: float32, shape: []}
    output: reject
