op: depthwise_conv
cases:
  - name: shows
    inputs:
      - {dtype: int8, shape: [2, 4, 4, 2], scale: 0.05}
      - {dtype: int8, shape: [1, 3, 3, 2], scale: 0.01}
    output: {scale: 0.2}
  - name: clean
    inputs:
      - {dtype: int8, shape: [1, 4, 4, 2], scale: 0.05}
      - {dtype: int8, shape: [1, 3, 3, 2], scale: 0.01}
    output: {scale: 0.2}
