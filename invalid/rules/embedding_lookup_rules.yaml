# One small change to a valid case each. Written by `python -m tools.invalid`.
op: embedding_lookup
cases:
  - name: indices_with_an_axis_more
    inputs:
      - {dtype: int32, shape: [2, 5], data: [0, 6, 1, 4, 7, 0, 6, 1, 4, 7]}
      - {dtype: float32, shape: [9, 2, 2], constant: true}
    output: reject
  - name: indices_past_the_end
    inputs:
      - {dtype: int32, shape: [5], data: [0, 6, 1, 4, 9]}
      - {dtype: float32, shape: [9, 2, 2], constant: true}
    output: reject
  - name: indices_too_negative
    inputs:
      - {dtype: int32, shape: [5], data: [0, 6, 1, 4, -10]}
      - {dtype: float32, shape: [9, 2, 2], constant: true}
    output: reject
  - name: indices_far
    inputs:
      - {dtype: int32, shape: [5], data: [0, 6, 1, 4, 1000000]}
      - {dtype: float32, shape: [9, 2, 2], constant: true}
    output: reject
  - name: table_without_axes
    inputs:
      - {dtype: int32, shape: [5], data: [0, 6, 1, 4, 7]}
      - {dtype: float32, shape: [], constant: true}
    output: reject
  - name: table_shorter
    inputs:
      - {dtype: int32, shape: [3], data: [2, 1, 4]}
      - {dtype: float32, shape: [4, 3, 2, 4], constant: true}
    output: reject
