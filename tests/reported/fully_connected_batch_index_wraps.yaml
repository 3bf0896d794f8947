op: fully_connected
cases:
  - name: shows
    inputs:
      - {dtype: float32, shape: [65537, 2, 2]}
      - {dtype: float32, shape: [2, 2]}
      - {dtype: float32, shape: [2]}
  - name: clean
    inputs:
      - {dtype: float32, shape: [65536, 2, 2]}
      - {dtype: float32, shape: [2, 2]}
      - {dtype: float32, shape: [2]}
