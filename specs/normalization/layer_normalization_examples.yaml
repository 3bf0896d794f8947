# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: layer_normalization
cases:
  - name: rows  # each row has the variance 9, so the deviation is 5
    attrs: {epsilon: 16}
    inputs:
      - {dtype: float32, shape: [2, 2], data: [1, 7, 10, 4]}
      - {dtype: float32, shape: [2], data: [5, 10]}
      - {dtype: float32, shape: [2], data: [1, 0]}
    output: {data: [-2, 6, 4, -6]}
  - name: two_axes
    attrs: {axis: 0, epsilon: 0}
    inputs:
      - {dtype: float32, shape: [2, 2], data: [1, 1, 5, 5]}
      - {dtype: float32, shape: [2, 2], data: [1, 2, 3, 4]}
    output: {data: [-1, -2, 3, 4]}
