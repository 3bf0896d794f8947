# One small change to a valid case each. Written by `python -m tools.invalid`.
op: tile
cases:
  - name: x_without_axes
    attrs: {multiples: [1, 2]}
    inputs:
      - {dtype: float32, shape: []}
    output: reject
  - name: multiples_with_an_entry_more
    attrs: {multiples: [1, 2, 2]}
    inputs:
      - {dtype: float32, shape: [5, 2]}
    output: reject
  - name: multiples_with_an_entry_less
    attrs: {multiples: [2]}
    inputs:
      - {dtype: float32, shape: [5, 2]}
    output: reject
