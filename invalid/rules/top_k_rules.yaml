# One small change to a valid case each. Written by `python -m tools.invalid`.
op: top_k
cases:
  - name: x_without_axes
    inputs:
      - {dtype: float32, shape: []}
    output: reject
  - name: k_too_large
    attrs: {k: 4}
    inputs:
      - {dtype: float32, shape: [3]}
    output: reject
  - name: x_shorter
    attrs: {k: 5}
    inputs:
      - {dtype: float32, shape: [4]}
    output: reject
  - name: k_one_more
    attrs: {k: 6}
    inputs:
      - {dtype: float32, shape: [5]}
    output: reject
