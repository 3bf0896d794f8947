op: depthwise_conv
cases:
  - name: shows
    attrs: {stride: [1, 2]}
    inputs:
      - {dtype: float32, shape: [1, 6, 6, 2]}
      - {dtype: float32, shape: [1, 3, 3, 2]}
  - name: clean
    attrs: {stride: 2}
    inputs:
      - {dtype: float32, shape: [1, 6, 6, 2]}
      - {dtype: float32, shape: [1, 3, 3, 2]}
