op: log
cases:
  - name: shows
    inputs:
      - {dtype: float32, shape: [3], data: [1, 2.5, .inf]}
  - name: clean
    inputs:
      - {dtype: float32, shape: [3], data: [1, 2.5, 3e38]}
