# One small change to a valid case each. Written by `python -m tools.invalid`.
op: sub
cases:
  - name: a_longer
    inputs:
      - {dtype: float32, shape: [68]}
      - {dtype: float32, shape: [67]}
    output: reject
  - name: a_shorter
    inputs:
      - {dtype: float32, shape: [66]}
      - {dtype: float32, shape: [67]}
    output: reject
  - name: b_longer
    inputs:
      - {dtype: float32, shape: [67]}
      - {dtype: float32, shape: [68]}
    output: reject
  - name: b_shorter
    inputs:
      - {dtype: float32, shape: [67]}
      - {dtype: float32, shape: [66]}
    output: reject
