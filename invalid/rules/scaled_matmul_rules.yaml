# One small change to a valid case each. Written by `python -m tools.invalid`.
op: scaled_matmul
cases:
  - name: a_longer
    inputs:
      - {dtype: float32, shape: [16, 4]}
      - {dtype: float32, shape: [3, 3]}
      - {dtype: float32, shape: [3]}
    output: reject
  - name: a_shorter
    inputs:
      - {dtype: float32, shape: [16, 2]}
      - {dtype: float32, shape: [3, 3]}
      - {dtype: float32, shape: [3]}
    output: reject
  - name: a_without_axes
    inputs:
      - {dtype: float32, shape: []}
      - {dtype: float32, shape: [3, 3]}
      - {dtype: float32, shape: [3]}
    output: reject
  - name: b_longer
    inputs:
      - {dtype: float32, shape: [16, 3]}
      - {dtype: float32, shape: [4, 3]}
      - {dtype: float32, shape: [3]}
    output: reject
  - name: b_shorter
    inputs:
      - {dtype: float32, shape: [16, 3]}
      - {dtype: float32, shape: [2, 3]}
      - {dtype: float32, shape: [3]}
    output: reject
  - name: b_longer_2
    inputs:
      - {dtype: float32, shape: [16, 3]}
      - {dtype: float32, shape: [3, 4]}
      - {dtype: float32, shape: [3]}
    output: reject
  - name: b_shorter_2
    inputs:
      - {dtype: float32, shape: [16, 3]}
      - {dtype: float32, shape: [3, 2]}
      - {dtype: float32, shape: [3]}
    output: reject
  - name: b_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [16, 3]}
      - {dtype: float32, shape: [2, 3, 3]}
      - {dtype: float32, shape: [3]}
    output: reject
  - name: b_with_an_axis_less
    inputs:
      - {dtype: float32, shape: [16, 3]}
      - {dtype: float32, shape: [3]}
      - {dtype: float32, shape: [3]}
    output: reject
  - name: c_longer
    inputs:
      - {dtype: float32, shape: [16, 3]}
      - {dtype: float32, shape: [3, 3]}
      - {dtype: float32, shape: [4]}
    output: reject
  - name: c_shorter
    inputs:
      - {dtype: float32, shape: [16, 3]}
      - {dtype: float32, shape: [3, 3]}
      - {dtype: float32, shape: [2]}
    output: reject
  - name: c_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [16, 3]}
      - {dtype: float32, shape: [3, 3]}
      - {dtype: float32, shape: [2, 3]}
    output: reject
  - name: c_longer_2
    inputs:
      - {dtype: float32, shape: [2, 3]}
      - {dtype: float32, shape: [3, 1]}
      - {dtype: float32, shape: [2]}
    output: reject
