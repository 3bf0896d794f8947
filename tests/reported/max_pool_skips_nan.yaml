op: max_pool
cases:
  - name: shows
    attrs: {kernel: 2}
    inputs:
      - {dtype: float32, shape: [1, 2, 2, 1], data: [1, .nan, 3, 2]}
  - name: clean
    attrs: {kernel: 2}
    inputs:
      - {dtype: float32, shape: [1, 2, 2, 1], data: [1, 0, 3, 2]}
