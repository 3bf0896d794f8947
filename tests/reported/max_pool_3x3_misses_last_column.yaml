op: max_pool
cases:
  - name: shows
    attrs: {kernel: 3, stride: 2}
    inputs:
      - {dtype: float32, shape: [1, 3, 7, 1], data: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20]}
  - name: clean
    attrs: {kernel: 3, stride: 2}
    inputs:
      - {dtype: float32, shape: [1, 3, 8, 1], data: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23]}
