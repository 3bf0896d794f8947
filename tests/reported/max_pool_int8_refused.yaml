op: max_pool
cases:
  - name: shows
    attrs: {kernel: 2, stride: 2}
    inputs:
      - {dtype: int8, shape: [1, 4, 4, 1], scale: 0.1, zero_point: 3}
  - name: clean
    attrs: {kernel: 2, stride: 2}
    inputs:
      - {dtype: uint8, shape: [1, 4, 4, 1], scale: 0.1, zero_point: 3}
