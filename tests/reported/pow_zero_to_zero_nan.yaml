op: pow
cases:
  - name: shows
    inputs:
      - {dtype: float32, shape: [2], data: [0, 2]}
      - {dtype: float32, shape: [2], data: [0, 2]}
  - name: clean
    inputs:
      - {dtype: float32, shape: [2], data: [1, 2]}
      - {dtype: float32, shape: [2], data: [0, 2]}
