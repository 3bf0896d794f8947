op: l2_normalization
cases:
  - name: shows
    inputs:
      - {dtype: float32, shape: [2, 8]}
  - name: clean
    inputs:
      - {dtype: float32, shape: [1, 1, 2, 8]}
