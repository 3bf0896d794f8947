# One small change to a valid case each. Written by `python -m tools.invalid`.
op: maximum
cases:
  - name: a_longer
    inputs:
      - {dtype: float32, shape: [3, 2, 4]}
      - {dtype: float32, shape: [2, 2, 4]}
    output: reject
  - name: a_shorter
    inputs:
      - {dtype: float32, shape: [2, 2, 3]}
      - {dtype: float32, shape: [2, 2, 4]}
    output: reject
  - name: b_longer
    inputs:
      - {dtype: float32, shape: [2, 2, 4]}
      - {dtype: float32, shape: [3, 2, 4]}
    output: reject
  - name: b_shorter
    inputs:
      - {dtype: float32, shape: [2, 2, 4]}
      - {dtype: float32, shape: [2, 2, 3]}
    output: reject
