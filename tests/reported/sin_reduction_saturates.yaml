op: sin
cases:
  - name: shows
    inputs:
      - {dtype: float32, shape: [3], data: [1, 6.7e+8, 1.0e+15]}
  - name: clean
    inputs:
      - {dtype: float32, shape: [3], data: [1, 1000, 1.0e+5]}
