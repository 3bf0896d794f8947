# One small change to a valid case each. Written by `python -m tools.invalid`.
op: logical_or
cases:
  - name: a_longer
    inputs:
      - {dtype: bool, shape: [4]}
      - {dtype: bool, shape: [3]}
    output: reject
  - name: a_shorter
    inputs:
      - {dtype: bool, shape: [2]}
      - {dtype: bool, shape: [3]}
    output: reject
  - name: b_longer
    inputs:
      - {dtype: bool, shape: [3]}
      - {dtype: bool, shape: [4]}
    output: reject
  - name: b_shorter
    inputs:
      - {dtype: bool, shape: [3]}
      - {dtype: bool, shape: [2]}
    output: reject
  - name: b_with_an_axis_more
    inputs:
      - {dtype: bool, shape: [8, 3]}
      - {dtype: bool, shape: [2, 3]}
    output: reject
