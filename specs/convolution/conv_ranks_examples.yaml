# Outputs worked out from the definition, for one and three spatial axes. After: a fault that the reference and every
# kernel share.
op: conv
cases:
  # 0 · 1 + 1 · 10, 1 + 2 · 10 and 2 + 3 · 10.
  - name: causal_padding
    attrs: {padding: [[1, 0]]}
    inputs:
      - {dtype: float32, shape: [1, 3, 1], data: [1, 2, 3]}
      - {dtype: float32, shape: [1, 2, 1], data: [1, 10]}
    output: {shape: [1, 3, 1], data: [10, 21, 32]}
  # The planes are (1, 2) and (3, 4), and the filter lies along the depth: 1 + 3 · 10 and 2 + 4 · 10.
  - name: filter_along_the_depth
    inputs:
      - {dtype: float32, shape: [1, 2, 1, 2, 1], data: [1, 2, 3, 4]}
      - {dtype: float32, shape: [1, 2, 1, 1, 1], data: [1, 10]}
    output: {shape: [1, 1, 1, 2, 1], data: [31, 42]}
