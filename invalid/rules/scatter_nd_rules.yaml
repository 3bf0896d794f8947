# One small change to a valid case each. Written by `python -m tools.invalid`.
op: scatter_nd
cases:
  - name: x_without_axes
    inputs:
      - {dtype: float32, shape: []}
      - {dtype: int64, shape: [2, 1], data: [4, 0]}
      - {dtype: float32, shape: [2]}
    output: reject
  - name: indices_longer
    inputs:
      - {dtype: float32, shape: [5]}
      - {dtype: int64, shape: [3, 1], data: [4, 0, 4]}
      - {dtype: float32, shape: [2]}
    output: reject
  - name: indices_longer_2
    inputs:
      - {dtype: float32, shape: [5]}
      - {dtype: int64, shape: [2, 2], data: [4, 0, 4, 0]}
      - {dtype: float32, shape: [2]}
    output: reject
  - name: indices_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [5]}
      - {dtype: int64, shape: [2, 2, 1], data: [4, 0, 4, 0]}
      - {dtype: float32, shape: [2]}
    output: reject
  - name: indices_with_an_axis_less
    inputs:
      - {dtype: float32, shape: [5]}
      - {dtype: int64, shape: [1], data: [4]}
      - {dtype: float32, shape: [2]}
    output: reject
  - name: indices_too_negative
    inputs:
      - {dtype: float32, shape: [5]}
      - {dtype: int64, shape: [2, 1], data: [4, -6]}
      - {dtype: float32, shape: [2]}
    output: reject
  - name: updates_longer
    inputs:
      - {dtype: float32, shape: [5]}
      - {dtype: int64, shape: [2, 1], data: [4, 0]}
      - {dtype: float32, shape: [3]}
    output: reject
  - name: updates_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [5]}
      - {dtype: int64, shape: [2, 1], data: [4, 0]}
      - {dtype: float32, shape: [2, 2]}
    output: reject
  - name: indices_shorter
    inputs:
      - {dtype: float32, shape: [3, 7, 4]}
      - {dtype: int64, shape: [2, 2], data: [2, 6, 3, 0]}
      - {dtype: float32, shape: [2]}
    output: reject
  - name: x_longer
    inputs:
      - {dtype: float32, shape: [7, 10]}
      - {dtype: int64, shape: [2, 1], data: [0, 6]}
      - {dtype: float32, shape: [2, 9]}
    output: reject
  - name: x_shorter
    inputs:
      - {dtype: float32, shape: [7, 8]}
      - {dtype: int64, shape: [2, 1], data: [0, 6]}
      - {dtype: float32, shape: [2, 9]}
    output: reject
  - name: updates_shorter
    inputs:
      - {dtype: float32, shape: [7, 9]}
      - {dtype: int64, shape: [2, 1], data: [0, 6]}
      - {dtype: float32, shape: [2, 8]}
    output: reject
  - name: updates_with_an_axis_less
    inputs:
      - {dtype: float32, shape: [7, 9]}
      - {dtype: int64, shape: [2, 1], data: [0, 6]}
      - {dtype: float32, shape: [9]}
    output: reject
