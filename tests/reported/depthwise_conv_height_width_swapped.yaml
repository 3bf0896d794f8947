op: depthwise_conv
cases:
  - name: shows
    inputs:
      - {dtype: float32, shape: [1, 4, 5, 2]}
      - {dtype: float32, shape: [1, 3, 3, 2]}
  - name: clean
    inputs:
      - {dtype: float32, shape: [1, 4, 4, 2]}
      - {dtype: float32, shape: [1, 3, 3, 2]}
