# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: dynamic_update_slice
cases:
  - name: inside
    inputs:
      - {dtype: float32, shape: [2, 3], data: [[1, 2, 3], [4, 5, 6]]}
      - {dtype: float32, shape: [1, 2], data: [8, 9]}
      - {dtype: int32, shape: [2], data: [1, 0]}
    output: {data: [[1, 2, 3], [8, 9, 6]]}
  # Row -1 becomes 0, and column 2 becomes 1, the last at which two elements fit.
  - name: starts_are_clamped
    inputs:
      - {dtype: float32, shape: [2, 3], data: [[1, 2, 3], [4, 5, 6]]}
      - {dtype: float32, shape: [1, 2], data: [8, 9]}
      - {dtype: int32, shape: [2], data: [-1, 2]}
    output: {data: [[1, 8, 9], [4, 5, 6]]}
