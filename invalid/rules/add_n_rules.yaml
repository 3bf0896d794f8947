# One small change to a valid case each. Written by `python -m tools.invalid`.
op: add_n
cases:
  - name: x0_longer
    inputs:
      - {dtype: float32, shape: [3, 4, 4]}
      - {dtype: float32, shape: [2, 4, 4]}
    output: reject
  - name: x0_shorter
    inputs:
      - {dtype: float32, shape: [2, 3, 4]}
      - {dtype: float32, shape: [2, 4, 4]}
    output: reject
  - name: x0_without_axes
    inputs:
      - {dtype: float32, shape: []}
      - {dtype: float32, shape: [2, 4, 4]}
    output: reject
  - name: x1_longer
    inputs:
      - {dtype: float32, shape: [2, 4, 4]}
      - {dtype: float32, shape: [3, 4, 4]}
    output: reject
  - name: x1_shorter
    inputs:
      - {dtype: float32, shape: [2, 4, 4]}
      - {dtype: float32, shape: [2, 3, 4]}
    output: reject
  - name: x1_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [2, 4, 4]}
      - {dtype: float32, shape: [2, 2, 4, 4]}
    output: reject
  - name: x1_with_an_axis_less
    inputs:
      - {dtype: float32, shape: [2, 4, 4]}
      - {dtype: float32, shape: [4, 4]}
    output: reject
  - name: x2_longer
    inputs:
      - {dtype: float32, shape: [2]}
      - {dtype: float32, shape: [2]}
      - {dtype: float32, shape: [3]}
      - {dtype: float32, shape: [2]}
    output: reject
  - name: x2_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [2]}
      - {dtype: float32, shape: [2]}
      - {dtype: float32, shape: [2, 2]}
      - {dtype: float32, shape: [2]}
    output: reject
  - name: x3_longer
    inputs:
      - {dtype: float32, shape: [2]}
      - {dtype: float32, shape: [2]}
      - {dtype: float32, shape: [2]}
      - {dtype: float32, shape: [3]}
    output: reject
  - name: x3_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [2]}
      - {dtype: float32, shape: [2]}
      - {dtype: float32, shape: [2]}
      - {dtype: float32, shape: [2, 2]}
    output: reject
