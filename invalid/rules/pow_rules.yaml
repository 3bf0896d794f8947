# One small change to a valid case each. Written by `python -m tools.invalid`.
op: pow
cases:
  - name: a_longer
    inputs:
      - {dtype: float32, shape: [65]}
      - {dtype: float32, shape: [64]}
    output: reject
  - name: a_shorter
    inputs:
      - {dtype: float32, shape: [63]}
      - {dtype: float32, shape: [64]}
    output: reject
  - name: b_longer
    inputs:
      - {dtype: float32, shape: [64]}
      - {dtype: float32, shape: [65]}
    output: reject
  - name: b_shorter
    inputs:
      - {dtype: float32, shape: [64]}
      - {dtype: float32, shape: [63]}
    output: reject
  - name: b_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [19]}
      - {dtype: float32, shape: [2]}
    output: reject
