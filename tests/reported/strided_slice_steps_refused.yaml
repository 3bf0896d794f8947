op: strided_slice
cases:
  - name: shows
    attrs: {begin: [0], end: [6], strides: [2]}
    inputs:
      - {dtype: float32, shape: [6]}
  - name: clean
    attrs: {begin: [0], end: [5], strides: [1]}
    inputs:
      - {dtype: float32, shape: [6]}
