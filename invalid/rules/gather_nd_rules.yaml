# One small change to a valid case each. Written by `python -m tools.invalid`.
op: gather_nd
cases:
  - name: x_without_axes
    inputs:
      - {dtype: float32, shape: []}
      - {dtype: int32, shape: [2, 8, 1], data: [1, 1, 1, 1, 0, 1, 1, 1, 0, 1, 0, 1, 0, 1, 0, 1]}
    output: reject
  - name: indices_past_the_end
    inputs:
      - {dtype: float32, shape: [2, 5]}
      - {dtype: int32, shape: [2, 8, 1], data: [1, 1, 1, 1, 0, 1, 1, 1, 0, 1, 0, 1, 0, 1, 0, 2]}
    output: reject
  - name: indices_too_negative
    inputs:
      - {dtype: float32, shape: [2, 5]}
      - {dtype: int32, shape: [2, 8, 1], data: [1, 1, 1, 1, 0, 1, 1, 1, 0, 1, 0, 1, 0, 1, 0, -3]}
    output: reject
  - name: indices_far
    inputs:
      - {dtype: float32, shape: [2, 5]}
      - {dtype: int32, shape: [2, 8, 1], data: [1, 1, 1, 1, 0, 1, 1, 1, 0, 1, 0, 1, 0, 1, 0, 1000000]}
    output: reject
  - name: indices_longer
    inputs:
      - {dtype: float32, shape: [33]}
      - {dtype: int32, shape: [1, 2], data: [1, 1]}
    output: reject
  - name: x_shorter
    inputs:
      - {dtype: float32, shape: [2, 2]}
      - {dtype: int32, shape: [5, 1], data: [0, 1, 0, 2, 2]}
    output: reject
  - name: indices_longer_2
    inputs:
      - {dtype: float32, shape: [3, 2]}
      - {dtype: int32, shape: [5, 2], data: [0, 1, 0, 2, 2, 0, 1, 0, 2, 2]}
    output: reject
  - name: indices_shorter
    inputs:
      - {dtype: float32, shape: [4, 2, 3, 3]}
      - {dtype: int32, shape: [4, 5, 2], data: [3, 1, 2, 3, 1, 2, 3, 1, 2, 3, 1, 2, 3, 1, 2, 3, 1, 2, 3, 1, 2, 3,
         1, 2, 3, 1, 2, 3, 1, 2, 3, 1, 2, 3, 1, 2, 3, 1, 2, 3]}
    output: reject
