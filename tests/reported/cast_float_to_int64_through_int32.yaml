op: cast
cases:
  - name: shows
    inputs:
      - {dtype: float32, shape: [2], data: [1.0e+15, 7.7]}
    output: {dtype: int64}
  - name: clean
    inputs:
      - {dtype: float32, shape: [2], data: [1000, 7.7]}
    output: {dtype: int64}
