op: batch_normalization
cases:
  - name: shows
    inputs:
      - {dtype: float32, shape: [1, 1, 2], data: [1, 3]}
      - {dtype: float32, shape: [1], data: [1]}
      - {dtype: float32, shape: [1], data: [0]}
      - {dtype: float32, shape: [1], data: [0]}
      - {dtype: float32, shape: [1], data: [1]}
  - name: clean
    inputs:
      - {dtype: float32, shape: [1, 1, 2], data: [1, 3]}
      - {dtype: float32, shape: [1], data: [1]}
      - {dtype: float32, shape: [1], data: [0]}
      - {dtype: float32, shape: [1], data: [2]}
      - {dtype: float32, shape: [1], data: [1]}
