op: prelu
cases:
  - name: shows
    inputs:
      - {dtype: float32, shape: [1, 2, 1, 3], data: [1, 2, 3, -1, -2, -3]}
      - {dtype: float32, shape: [1, 1, 1, 1], data: [0.5]}
  - name: clean
    inputs:
      - {dtype: float32, shape: [1, 2, 1, 3], data: [1, 2, 3, -1, -2, -3]}
      - {dtype: float32, shape: [1, 1, 1, 3], data: [0.5, 0.5, 0.5]}
