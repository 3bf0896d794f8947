# One small change to a valid case each. Written by `python -m tools.invalid`.
op: logical_and
cases:
  - name: a_longer
    inputs:
      - {dtype: bool, shape: [7]}
      - {dtype: bool, shape: [6]}
    output: reject
  - name: a_shorter
    inputs:
      - {dtype: bool, shape: [5]}
      - {dtype: bool, shape: [6]}
    output: reject
  - name: b_longer
    inputs:
      - {dtype: bool, shape: [6]}
      - {dtype: bool, shape: [7]}
    output: reject
  - name: b_shorter
    inputs:
      - {dtype: bool, shape: [6]}
      - {dtype: bool, shape: [5]}
    output: reject
