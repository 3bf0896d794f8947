op: attention
cases:
  - name: shows
    inputs:
      - {dtype: float32, shape: [1, 8, 3, 4]}
      - {dtype: float32, shape: [1, 2, 3, 4]}
      - {dtype: float32, shape: [1, 2, 3, 4]}
  - name: clean
    inputs:
      - {dtype: float32, shape: [1, 4, 3, 4]}
      - {dtype: float32, shape: [1, 2, 3, 4]}
      - {dtype: float32, shape: [1, 2, 3, 4]}
