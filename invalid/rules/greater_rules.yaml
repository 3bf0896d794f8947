# One small change to a valid case each. Written by `python -m tools.invalid`.
op: greater
cases:
  - name: a_longer
    inputs:
      - {dtype: float32, shape: [5, 7, 3]}
      - {dtype: float32, shape: [4, 7, 3]}
    output: reject
  - name: a_shorter
    inputs:
      - {dtype: float32, shape: [3, 7, 3]}
      - {dtype: float32, shape: [4, 7, 3]}
    output: reject
  - name: b_longer
    inputs:
      - {dtype: float32, shape: [4, 7, 3]}
      - {dtype: float32, shape: [5, 7, 3]}
    output: reject
  - name: b_shorter
    inputs:
      - {dtype: float32, shape: [4, 7, 3]}
      - {dtype: float32, shape: [3, 7, 3]}
    output: reject
