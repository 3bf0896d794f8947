op: relu
cases:
  - name: shows
    inputs:
      - {dtype: float32, shape: [3], data: [.nan, 1, -2]}
  - name: clean
    inputs:
      - {dtype: float32, shape: [3], data: [3, 1, -2]}
