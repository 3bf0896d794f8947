# One small change to a valid case each. Written by `python -m tools.invalid`.
op: attention
cases:
  - name: query_longer
    inputs:
      - {dtype: float32, shape: [3, 6, 2, 3]}
      - {dtype: float32, shape: [2, 3, 2, 3]}
      - {dtype: float32, shape: [2, 3, 2, 3]}
    output: reject
  - name: query_shorter
    inputs:
      - {dtype: float32, shape: [2, 5, 2, 3]}
      - {dtype: float32, shape: [2, 3, 2, 3]}
      - {dtype: float32, shape: [2, 3, 2, 3]}
    output: reject
  - name: query_without_axes
    inputs:
      - {dtype: float32, shape: []}
      - {dtype: float32, shape: [2, 3, 2, 3]}
      - {dtype: float32, shape: [2, 3, 2, 3]}
    output: reject
  - name: key_longer
    inputs:
      - {dtype: float32, shape: [2, 6, 2, 3]}
      - {dtype: float32, shape: [3, 3, 2, 3]}
      - {dtype: float32, shape: [2, 3, 2, 3]}
    output: reject
  - name: key_shorter
    inputs:
      - {dtype: float32, shape: [2, 6, 2, 3]}
      - {dtype: float32, shape: [2, 2, 2, 3]}
      - {dtype: float32, shape: [2, 3, 2, 3]}
    output: reject
  - name: key_longer_2
    inputs:
      - {dtype: float32, shape: [2, 6, 2, 3]}
      - {dtype: float32, shape: [2, 3, 3, 3]}
      - {dtype: float32, shape: [2, 3, 2, 3]}
    output: reject
  - name: key_shorter_2
    inputs:
      - {dtype: float32, shape: [2, 6, 2, 3]}
      - {dtype: float32, shape: [2, 3, 2, 2]}
      - {dtype: float32, shape: [2, 3, 2, 3]}
    output: reject
  - name: key_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [2, 6, 2, 3]}
      - {dtype: float32, shape: [2, 2, 3, 2, 3]}
      - {dtype: float32, shape: [2, 3, 2, 3]}
    output: reject
  - name: key_with_an_axis_less
    inputs:
      - {dtype: float32, shape: [2, 6, 2, 3]}
      - {dtype: float32, shape: [3, 2, 3]}
      - {dtype: float32, shape: [2, 3, 2, 3]}
    output: reject
  - name: value_longer
    inputs:
      - {dtype: float32, shape: [2, 6, 2, 3]}
      - {dtype: float32, shape: [2, 3, 2, 3]}
      - {dtype: float32, shape: [3, 3, 2, 3]}
    output: reject
  - name: value_shorter
    inputs:
      - {dtype: float32, shape: [2, 6, 2, 3]}
      - {dtype: float32, shape: [2, 3, 2, 3]}
      - {dtype: float32, shape: [2, 2, 2, 3]}
    output: reject
  - name: value_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [2, 6, 2, 3]}
      - {dtype: float32, shape: [2, 3, 2, 3]}
      - {dtype: float32, shape: [2, 2, 3, 2, 3]}
    output: reject
  - name: value_with_an_axis_less
    inputs:
      - {dtype: float32, shape: [2, 6, 2, 3]}
      - {dtype: float32, shape: [2, 3, 2, 3]}
      - {dtype: float32, shape: [3, 2, 3]}
    output: reject
  - name: query_longer_2
    inputs:
      - {dtype: float32, shape: [2, 3, 5, 3]}
      - {dtype: float32, shape: [2, 1, 1, 3]}
      - {dtype: float32, shape: [2, 1, 1, 3]}
      - {dtype: float32, shape: [2, 2, 5, 1]}
    output: reject
  - name: query_shorter_2
    inputs:
      - {dtype: float32, shape: [2, 2, 4, 3]}
      - {dtype: float32, shape: [2, 1, 1, 3]}
      - {dtype: float32, shape: [2, 1, 1, 3]}
      - {dtype: float32, shape: [2, 2, 5, 1]}
    output: reject
  - name: mask_longer
    inputs:
      - {dtype: float32, shape: [2, 2, 5, 3]}
      - {dtype: float32, shape: [2, 1, 1, 3]}
      - {dtype: float32, shape: [2, 1, 1, 3]}
      - {dtype: float32, shape: [3, 2, 5, 1]}
    output: reject
  - name: mask_shorter
    inputs:
      - {dtype: float32, shape: [2, 2, 5, 3]}
      - {dtype: float32, shape: [2, 1, 1, 3]}
      - {dtype: float32, shape: [2, 1, 1, 3]}
      - {dtype: float32, shape: [2, 2, 4, 1]}
    output: reject
  - name: mask_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [2, 2, 5, 3]}
      - {dtype: float32, shape: [2, 1, 1, 3]}
      - {dtype: float32, shape: [2, 1, 1, 3]}
      - {dtype: float32, shape: [2, 2, 2, 5, 1]}
    output: reject
