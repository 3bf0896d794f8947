op: transpose_conv
cases:
  - name: shows
    attrs: {stride: [2, 1], dilation: [3, 1], padding: [[4, 4], [2, 2]]}
    inputs:
      - {dtype: float32, shape: [1, 1, 10, 10], layout: NCHW}
      - {dtype: float32, shape: [1, 3, 3, 5], layout: IOHW}
  - name: clean
    attrs: {stride: [2, 1], dilation: [1, 1], padding: [[4, 4], [2, 2]]}
    inputs:
      - {dtype: float32, shape: [1, 1, 10, 10], layout: NCHW}
      - {dtype: float32, shape: [1, 3, 3, 5], layout: IOHW}
