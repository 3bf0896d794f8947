op: div
cases:
  - name: shows
    inputs:
      - {dtype: float32, shape: [2, 1, 2], data: [1, 2, 3, 4]}
      - {dtype: float32, shape: [1, 1, 1], data: [2]}
  - name: clean
    inputs:
      - {dtype: float32, shape: [2, 1, 2], data: [1, 2, 3, 4]}
      - {dtype: float32, shape: [1], data: [2]}
