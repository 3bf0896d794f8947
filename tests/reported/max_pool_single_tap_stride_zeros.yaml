op: max_pool
cases:
  - name: shows
    attrs: {kernel: 1, stride: 2}
    inputs:
      - {dtype: float32, shape: [1, 4, 4, 3]}
  - name: clean
    attrs: {kernel: [1, 2], stride: 2}
    inputs:
      - {dtype: float32, shape: [1, 4, 4, 3]}
