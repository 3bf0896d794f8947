op: sqrt
cases:
  - name: shows
    inputs:
      - {dtype: float32, shape: [2], data: [-0.0, 4]}
  - name: clean
    inputs:
      - {dtype: float32, shape: [2], data: [0.0, 4]}
