op: attention
cases:
  - name: shows
    inputs:
      - {dtype: float32, shape: [1, 1, 3, 4]}
      - {dtype: float32, shape: [1, 1, 3, 4]}
      - {dtype: float32, shape: [1, 1, 3, 2]}
  - name: clean
    inputs:
      - {dtype: float32, shape: [1, 1, 3, 4]}
      - {dtype: float32, shape: [1, 1, 3, 4]}
      - {dtype: float32, shape: [1, 1, 3, 4]}
