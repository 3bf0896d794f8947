# One small change to a valid case each. Written by `python -m tools.invalid`.
op: pad
cases:
  - name: x_without_axes
    attrs: {pads: [[1, 8]]}
    inputs:
      - {dtype: float32, shape: []}
    output: reject
  - name: pads_with_an_entry_more
    attrs: {pads: [[1, 8], [1, 8]]}
    inputs:
      - {dtype: float32, shape: [7]}
    output: reject
  - name: pads_with_an_entry_less
    attrs: {pads: []}
    inputs:
      - {dtype: float32, shape: [7]}
    output: reject
  - name: pads_too_large
    attrs: {pads: [[5, 1]], mode: reflect}
    inputs:
      - {dtype: float32, shape: [4]}
    output: reject
