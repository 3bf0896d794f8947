op: transpose_conv
cases:
  - name: shows
    attrs: {stride: 2, output_padding: [1, 0]}
    inputs:
      - {dtype: float32, shape: [1, 3, 3, 1]}
      - {dtype: float32, shape: [1, 3, 3, 1]}
  - name: clean
    attrs: {stride: 2, output_padding: [1, 1]}
    inputs:
      - {dtype: float32, shape: [1, 3, 3, 1]}
      - {dtype: float32, shape: [1, 3, 3, 1]}
