op: transpose_conv
cases:
  - name: shows
    attrs: {stride: 2}
    inputs:
      - {dtype: float32, shape: [1, 3, 3, 3]}
      - {dtype: float32, shape: [2, 2, 2, 3]}
  - name: clean
    attrs: {stride: 2}
    inputs:
      - {dtype: float32, shape: [1, 3, 3, 3]}
      - {dtype: float32, shape: [1, 2, 2, 3]}
