op: fully_connected
cases:
  - name: shows
    inputs:
      - {dtype: float32, shape: [5, 6]}
      - {dtype: float32, shape: [3, 6]}
  - name: clean
    inputs:
      - {dtype: float32, shape: [4, 6]}
      - {dtype: float32, shape: [3, 6]}
