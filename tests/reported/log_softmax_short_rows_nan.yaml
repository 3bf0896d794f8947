op: log_softmax
cases:
  - name: shows
    inputs:
      - {dtype: float32, shape: [2, 1000]}
  - name: clean
    inputs:
      - {dtype: float32, shape: [2, 1024]}
