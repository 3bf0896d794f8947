# One small change to a valid case each. Written by `python -m tools.invalid`.
op: less_equal
cases:
  - name: a_longer
    inputs:
      - {dtype: float32, shape: [3, 12]}
      - {dtype: float32, shape: [2, 12]}
    output: reject
  - name: a_shorter
    inputs:
      - {dtype: float32, shape: [2, 11]}
      - {dtype: float32, shape: [2, 12]}
    output: reject
  - name: b_longer
    inputs:
      - {dtype: float32, shape: [2, 12]}
      - {dtype: float32, shape: [3, 12]}
    output: reject
  - name: b_shorter
    inputs:
      - {dtype: float32, shape: [2, 12]}
      - {dtype: float32, shape: [2, 11]}
    output: reject
  - name: b_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [3]}
      - {dtype: float32, shape: [2]}
    output: reject
