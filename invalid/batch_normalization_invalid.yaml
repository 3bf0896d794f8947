# Parameters for another number of channels.
op: batch_normalization
cases:
  - name: gain_is_short
    inputs:
      - {dtype: float32, shape: [1, 3, 2, 2]}
      - {dtype: float32, shape: [2]}
      - {dtype: float32, shape: [3]}
      - {dtype: float32, shape: [3]}
      - {dtype: float32, shape: [3]}
    output: reject
  - name: mean_is_short
    inputs:
      - {dtype: float32, shape: [1, 3, 2, 2]}
      - {dtype: float32, shape: [3]}
      - {dtype: float32, shape: [3]}
      - {dtype: float32, shape: [2]}
      - {dtype: float32, shape: [3]}
    output: reject
