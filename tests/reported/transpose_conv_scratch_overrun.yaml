op: transpose_conv
cases:
  - name: shows
    attrs: {stride: [1, 2]}
    inputs:
      - {dtype: int8, shape: [1, 2, 5, 4], scale: 0.05}
      - {dtype: int8, shape: [4, 1, 1, 4], scale: 0.01}
    output: {scale: 0.1}
  - name: clean
    attrs: {stride: [2, 2]}
    inputs:
      - {dtype: int8, shape: [1, 2, 5, 4], scale: 0.05}
      - {dtype: int8, shape: [4, 1, 1, 4], scale: 0.01}
    output: {scale: 0.1}
