op: div
cases:
  - name: shows
    inputs:
      - {dtype: float32, shape: [2], data: [1, 2]}
      - {dtype: float32, shape: [2], data: [.inf, 4]}
  - name: clean
    inputs:
      - {dtype: float32, shape: [2], data: [1, 2]}
      - {dtype: float32, shape: [2], data: [8, 4]}
