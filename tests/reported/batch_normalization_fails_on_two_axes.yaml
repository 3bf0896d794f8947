op: batch_normalization
cases:
  - name: shows
    inputs:
      - {dtype: float32, shape: [2, 3]}
      - {dtype: float32, shape: [3]}
      - {dtype: float32, shape: [3]}
      - {dtype: float32, shape: [3]}
      - {dtype: float32, shape: [3], data: [0.5, 1, 2]}
  - name: clean
    inputs:
      - {dtype: float32, shape: [2, 3, 1]}
      - {dtype: float32, shape: [3]}
      - {dtype: float32, shape: [3]}
      - {dtype: float32, shape: [3]}
      - {dtype: float32, shape: [3], data: [0.5, 1, 2]}
