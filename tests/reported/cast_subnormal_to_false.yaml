op: cast
cases:
  - name: shows
    inputs:
      - {dtype: float32, shape: [3], data: [0, 1, 1.0e-40]}
    output: {dtype: bool}
  - name: clean
    inputs:
      - {dtype: float32, shape: [3], data: [0, 1, 1.0e-37]}
    output: {dtype: bool}
