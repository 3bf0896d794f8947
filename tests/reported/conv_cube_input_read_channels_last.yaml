op: conv
cases:
  - name: shows
    attrs: {padding: 1}
    inputs:
      - {dtype: float32, shape: [1, 4, 4, 4], layout: NCHW}
      - {dtype: float32, shape: [2, 4, 3, 3], layout: OIHW}
  - name: clean
    attrs: {padding: 1}
    inputs:
      - {dtype: float32, shape: [1, 4, 4, 5], layout: NCHW}
      - {dtype: float32, shape: [2, 4, 3, 3], layout: OIHW}
