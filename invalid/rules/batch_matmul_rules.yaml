# One small change to a valid case each. Written by `python -m tools.invalid`.
op: batch_matmul
cases:
  - name: a_longer
    inputs:
      - {dtype: float32, shape: [6, 4]}
      - {dtype: float32, shape: [3, 8]}
    output: reject
  - name: a_shorter
    inputs:
      - {dtype: float32, shape: [6, 2]}
      - {dtype: float32, shape: [3, 8]}
    output: reject
  - name: a_without_axes
    inputs:
      - {dtype: float32, shape: []}
      - {dtype: float32, shape: [3, 8]}
    output: reject
  - name: b_longer
    inputs:
      - {dtype: float32, shape: [6, 3]}
      - {dtype: float32, shape: [4, 8]}
    output: reject
  - name: b_shorter
    inputs:
      - {dtype: float32, shape: [6, 3]}
      - {dtype: float32, shape: [2, 8]}
    output: reject
  - name: b_with_an_axis_less
    inputs:
      - {dtype: float32, shape: [6, 3]}
      - {dtype: float32, shape: [8]}
    output: reject
  - name: a_longer_2
    inputs:
      - {dtype: float32, shape: [3, 3, 8, 3]}
      - {dtype: float32, shape: [2, 3, 3, 2]}
    output: reject
  - name: a_shorter_2
    inputs:
      - {dtype: float32, shape: [2, 2, 8, 3]}
      - {dtype: float32, shape: [2, 3, 3, 2]}
    output: reject
  - name: b_longer_2
    inputs:
      - {dtype: float32, shape: [2, 3, 8, 3]}
      - {dtype: float32, shape: [3, 3, 3, 2]}
    output: reject
  - name: b_shorter_2
    inputs:
      - {dtype: float32, shape: [2, 3, 8, 3]}
      - {dtype: float32, shape: [2, 2, 3, 2]}
    output: reject
  - name: b_with_an_axis_more
    attrs: {transpose_b: True}
    inputs:
      - {dtype: float32, shape: [3, 3, 3, 5]}
      - {dtype: float32, shape: [2, 1, 5]}
    output: reject
