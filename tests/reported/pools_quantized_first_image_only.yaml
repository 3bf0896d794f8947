op: max_pool
cases:
  - name: shows
    attrs: {kernel: 2, stride: 2}
    inputs:
      - {dtype: int8, shape: [2, 4, 4, 3], scale: 0.1}
  - name: clean
    attrs: {kernel: 2, stride: 2}
    inputs:
      - {dtype: int8, shape: [1, 4, 4, 3], scale: 0.1}
