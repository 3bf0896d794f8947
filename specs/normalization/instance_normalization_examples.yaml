# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: instance_normalization
cases:
  - name: each_channel_alone  # the variance is over n: 4 and 9
    attrs: {epsilon: 0}
    inputs:
      - {dtype: float32, shape: [1, 2, 2], data: [1, 5, 10, 4]}
      - {dtype: float32, shape: [2], data: [3, 2]}
      - {dtype: float32, shape: [2], data: [1, 0]}
    output: {data: [-2, 4, 2, -2]}
