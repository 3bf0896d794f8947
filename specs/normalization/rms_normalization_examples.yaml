# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: rms_normalization
cases:
  - name: keeps_its_mean  # the mean square is 25
    attrs: {epsilon: 0}
    inputs:
      - {dtype: float32, shape: [2], data: [1, 7]}
      - {dtype: float32, shape: [2], data: [5, 10]}
    output: {data: [1, 14]}
