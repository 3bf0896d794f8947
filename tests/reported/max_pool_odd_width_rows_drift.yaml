op: max_pool
cases:
  - name: shows
    attrs: {kernel: 2, stride: 2}
    inputs:
      - {dtype: float32, shape: [1, 2, 6, 5], layout: NCHW}
  - name: clean
    attrs: {kernel: 2, stride: 2}
    inputs:
      - {dtype: float32, shape: [1, 2, 6, 6], layout: NCHW}
