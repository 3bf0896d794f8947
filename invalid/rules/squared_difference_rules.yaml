# One small change to a valid case each. Written by `python -m tools.invalid`.
op: squared_difference
cases:
  - name: a_longer
    inputs:
      - {dtype: float32, shape: [9]}
      - {dtype: float32, shape: [8]}
    output: reject
  - name: a_shorter
    inputs:
      - {dtype: float32, shape: [7]}
      - {dtype: float32, shape: [8]}
    output: reject
  - name: b_longer
    inputs:
      - {dtype: float32, shape: [8]}
      - {dtype: float32, shape: [9]}
    output: reject
  - name: b_shorter
    inputs:
      - {dtype: float32, shape: [8]}
      - {dtype: float32, shape: [7]}
    output: reject
