# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: batch_normalization
cases:
  - name: two_channels  # the deviations are 2 and 3, with epsilon under the root
    attrs: {epsilon: 1}
    inputs:
      - {dtype: float32, shape: [1, 2, 2], data: [1, 5, 10, 19]}
      - {dtype: float32, shape: [2], data: [3, -1]}
      - {dtype: float32, shape: [2], data: [0.5, 0]}
      - {dtype: float32, shape: [2], data: [1, 7]}
      - {dtype: float32, shape: [2], data: [3, 8]}
    output: {data: [0.5, 6.5, -1, -4]}
