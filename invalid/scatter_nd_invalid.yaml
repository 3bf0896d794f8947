# Indices that are not there, and updates of another shape.
op: scatter_nd
cases:
  - name: index_is_the_length
    inputs:
      - {dtype: float32, shape: [2, 3]}
      - {dtype: int64, shape: [1, 1], data: [2]}
      - {dtype: float32, shape: [1, 3]}
    output: reject
  - name: updates_differ
    inputs:
      - {dtype: float32, shape: [2, 3]}
      - {dtype: int64, shape: [1, 1], data: [0]}
      - {dtype: float32, shape: [1, 2]}
    output: reject
