op: instance_normalization
cases:
  - name: shows
    attrs: {epsilon: 0.1}
    inputs:
      - {dtype: float32, shape: [1, 2, 3, 3]}
      - {dtype: float32, shape: [2]}
      - {dtype: float32, shape: [2]}
  - name: clean
    attrs: {epsilon: 1e-12}
    inputs:
      - {dtype: float32, shape: [1, 2, 3, 3]}
      - {dtype: float32, shape: [2]}
      - {dtype: float32, shape: [2]}
