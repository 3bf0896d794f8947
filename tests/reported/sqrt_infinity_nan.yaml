op: sqrt
cases:
  - name: shows
    inputs:
      - {dtype: float32, shape: [2], data: [4, .inf]}
  - name: clean
    inputs:
      - {dtype: float32, shape: [2], data: [4, 9]}
