# One small change to a valid case each. Written by `python -m tools.invalid`.
op: resize_bilinear
cases:
  - name: x_without_axes
    attrs: {output_size: [6, 1]}
    inputs:
      - {dtype: float32, shape: []}
    output: reject
