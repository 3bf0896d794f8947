op: prelu
cases:
  - name: shows
    inputs:
      - {dtype: float32, shape: [4], data: [.inf, -.inf, 3, -2]}
      - {dtype: float32, shape: [4], data: [0.5, 0.25, 0.5, 0.25]}
  - name: clean
    inputs:
      - {dtype: float32, shape: [4], data: [1.0e+30, -1.0e+30, 3, -2]}
      - {dtype: float32, shape: [4], data: [0.5, 0.25, 0.5, 0.25]}
