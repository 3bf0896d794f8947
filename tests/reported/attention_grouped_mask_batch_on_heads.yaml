op: attention
cases:
  - name: shows
    inputs:
      - {dtype: float32, shape: [2, 4, 3, 4]}
      - {dtype: float32, shape: [2, 2, 5, 4]}
      - {dtype: float32, shape: [2, 2, 5, 4]}
      - {dtype: float32, shape: [2, 1, 3, 5]}
  - name: clean
    inputs:
      - {dtype: float32, shape: [2, 4, 3, 4]}
      - {dtype: float32, shape: [2, 4, 5, 4]}
      - {dtype: float32, shape: [2, 4, 5, 4]}
      - {dtype: float32, shape: [2, 1, 3, 5]}
