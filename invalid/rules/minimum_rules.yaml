# One small change to a valid case each. Written by `python -m tools.invalid`.
op: minimum
cases:
  - name: a_longer
    inputs:
      - {dtype: float32, shape: [3]}
      - {dtype: float32, shape: [2]}
    output: reject
  - name: b_longer
    inputs:
      - {dtype: float32, shape: [2]}
      - {dtype: float32, shape: [3]}
    output: reject
  - name: a_shorter
    inputs:
      - {dtype: float32, shape: [18]}
      - {dtype: float32, shape: [19]}
    output: reject
  - name: b_shorter
    inputs:
      - {dtype: float32, shape: [19]}
      - {dtype: float32, shape: [18]}
    output: reject
