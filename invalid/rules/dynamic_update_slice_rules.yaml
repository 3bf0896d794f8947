# One small change to a valid case each. Written by `python -m tools.invalid`.
op: dynamic_update_slice
cases:
  - name: x_shorter
    inputs:
      - {dtype: float32, shape: [2, 3, 3, 2]}
      - {dtype: float32, shape: [3, 3, 3, 1]}
      - {dtype: int32, shape: [4], data: [0, 0, 0, 1]}
    output: reject
  - name: x_without_axes
    inputs:
      - {dtype: float32, shape: []}
      - {dtype: float32, shape: [3, 3, 3, 1]}
      - {dtype: int32, shape: [4], data: [0, 0, 0, 1]}
    output: reject
  - name: update_longer
    inputs:
      - {dtype: float32, shape: [3, 3, 3, 2]}
      - {dtype: float32, shape: [4, 3, 3, 1]}
      - {dtype: int32, shape: [4], data: [0, 0, 0, 1]}
    output: reject
  - name: update_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [3, 3, 3, 2]}
      - {dtype: float32, shape: [2, 3, 3, 3, 1]}
      - {dtype: int32, shape: [4], data: [0, 0, 0, 1]}
    output: reject
  - name: update_with_an_axis_less
    inputs:
      - {dtype: float32, shape: [3, 3, 3, 2]}
      - {dtype: float32, shape: [3, 3, 1]}
      - {dtype: int32, shape: [4], data: [0, 0, 0, 1]}
    output: reject
  - name: start_longer
    inputs:
      - {dtype: float32, shape: [3, 3, 3, 2]}
      - {dtype: float32, shape: [3, 3, 3, 1]}
      - {dtype: int32, shape: [5], data: [0, 0, 0, 1, 0]}
    output: reject
  - name: start_shorter
    inputs:
      - {dtype: float32, shape: [3, 3, 3, 2]}
      - {dtype: float32, shape: [3, 3, 3, 1]}
      - {dtype: int32, shape: [3], data: [0, 0, 0]}
    output: reject
  - name: start_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [3, 3, 3, 2]}
      - {dtype: float32, shape: [3, 3, 3, 1]}
      - {dtype: int32, shape: [2, 4], data: [0, 0, 0, 1, 0, 0, 0, 1]}
    output: reject
