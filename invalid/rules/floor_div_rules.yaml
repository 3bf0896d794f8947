# One small change to a valid case each. Written by `python -m tools.invalid`.
op: floor_div
cases:
  - name: a_longer
    inputs:
      - {dtype: float32, shape: [4, 4]}
      - {dtype: float32, shape: [3, 4]}
    output: reject
  - name: a_shorter
    inputs:
      - {dtype: float32, shape: [2, 4]}
      - {dtype: float32, shape: [3, 4]}
    output: reject
  - name: b_longer
    inputs:
      - {dtype: float32, shape: [3, 4]}
      - {dtype: float32, shape: [4, 4]}
    output: reject
  - name: b_shorter
    inputs:
      - {dtype: float32, shape: [3, 4]}
      - {dtype: float32, shape: [2, 4]}
    output: reject
  - name: b_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [5, 3], constant: true}
      - {dtype: float32, shape: [2, 3]}
    output: reject
