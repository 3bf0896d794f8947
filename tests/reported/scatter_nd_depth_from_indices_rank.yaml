op: scatter_nd
cases:
  - name: shows
    inputs:
      - {dtype: float32, shape: [3, 4]}
      - {dtype: int64, shape: [2, 2], data: [0, 1, 2, 3]}
      - {dtype: float32, shape: [2]}
  - name: clean
    inputs:
      - {dtype: float32, shape: [3, 4]}
      - {dtype: int64, shape: [2, 1], data: [0, 2]}
      - {dtype: float32, shape: [2, 4]}
