op: pow
cases:
  - name: shows
    inputs:
      - {dtype: float32, shape: [2], data: [0, 0]}
      - {dtype: float32, shape: [2], data: [0.01, 0.5]}
  - name: clean
    inputs:
      - {dtype: float32, shape: [2], data: [0, 4]}
      - {dtype: float32, shape: [2], data: [2, 0.5]}
