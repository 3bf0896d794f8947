op: cast
cases:
  - name: shows
    inputs:
      - {dtype: float32, shape: [5], data: [-1.28, -0.5, 0, 0.02, 1.26]}
    output: {dtype: bool}
  - name: clean
    inputs:
      - {dtype: float32, shape: [5], data: [-1.28, -1, 0, 1.02, 1.26]}
    output: {dtype: bool}
