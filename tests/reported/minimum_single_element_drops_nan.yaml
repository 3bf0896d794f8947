op: minimum
cases:
  - name: shows
    inputs:
      - {dtype: float32, shape: [3, 1], data: [.nan, 1, 20]}
      - {dtype: float32, shape: [1], data: [10]}
  - name: clean
    inputs:
      - {dtype: float32, shape: [3, 1], data: [2, 1, 20]}
      - {dtype: float32, shape: [1], data: [10]}
