# One small change to a valid case each. Written by `python -m tools.invalid`.
op: log_softmax
cases:
  - name: x_without_axes
    inputs:
      - {dtype: float32, shape: []}
    output: reject
