# One small change to a valid case each. Written by `python -m tools.invalid`.
op: resize_nearest
cases:
  - name: x_without_axes
    attrs: {output_size: [2, 3]}
    inputs:
      - {dtype: float32, shape: []}
    output: reject
