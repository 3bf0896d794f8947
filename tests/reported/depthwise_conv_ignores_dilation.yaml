op: depthwise_conv
cases:
  - name: shows
    attrs: {dilation: 2, padding: same}
    inputs:
      - {dtype: float32, shape: [1, 6, 6, 3]}
      - {dtype: float32, shape: [1, 2, 2, 3]}
  - name: clean
    attrs: {dilation: 1, padding: same}
    inputs:
      - {dtype: float32, shape: [1, 6, 6, 3]}
      - {dtype: float32, shape: [1, 2, 2, 3]}
