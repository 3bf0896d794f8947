# One small change to a valid case each. Written by `python -m tools.invalid`.
op: equal
cases:
  - name: b_longer
    inputs:
      - {dtype: float32, shape: [33]}
      - {dtype: float32, shape: [2]}
    output: reject
  - name: a_longer
    inputs:
      - {dtype: float32, shape: [3, 7]}
      - {dtype: float32, shape: [2, 7]}
    output: reject
  - name: a_shorter
    inputs:
      - {dtype: float32, shape: [2, 6]}
      - {dtype: float32, shape: [2, 7]}
    output: reject
  - name: b_shorter
    inputs:
      - {dtype: float32, shape: [2, 7]}
      - {dtype: float32, shape: [2, 6]}
    output: reject
  - name: b_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [17, 2]}
      - {dtype: float32, shape: [2, 2]}
    output: reject
