op: softmax
cases:
  - name: shows
    inputs:
      - {dtype: float32, shape: [1, 3], data: [2, .inf, 1]}
  - name: clean
    inputs:
      - {dtype: float32, shape: [1, 3], data: [2, 7, 1]}
