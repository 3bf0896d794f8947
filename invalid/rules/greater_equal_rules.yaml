# One small change to a valid case each. Written by `python -m tools.invalid`.
op: greater_equal
cases:
  - name: a_longer
    inputs:
      - {dtype: float32, shape: [3, 2]}
      - {dtype: float32, shape: [2, 2]}
    output: reject
  - name: b_longer
    inputs:
      - {dtype: float32, shape: [2, 2]}
      - {dtype: float32, shape: [3, 2]}
    output: reject
  - name: a_shorter
    inputs:
      - {dtype: float32, shape: [2, 3, 8]}
      - {dtype: float32, shape: [3, 3, 8]}
    output: reject
  - name: b_shorter
    inputs:
      - {dtype: float32, shape: [3, 3, 8]}
      - {dtype: float32, shape: [2, 3, 8]}
    output: reject
