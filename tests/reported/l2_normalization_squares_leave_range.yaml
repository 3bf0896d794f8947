op: l2_normalization
cases:
  - name: shows
    inputs:
      - {dtype: float32, shape: [1, 2], data: [1e30, -1e30]}
  - name: clean
    inputs:
      - {dtype: float32, shape: [1, 2], data: [1e15, -1e15]}
