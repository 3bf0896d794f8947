op: strided_slice
cases:
  - name: shows
    attrs: {begin: [-1, 0], end: [0, 3], shrink_axes: [0]}
    inputs:
      - {dtype: float32, shape: [4, 3]}
  - name: clean
    attrs: {begin: [-2, 0], end: [-1, 3], shrink_axes: [0]}
    inputs:
      - {dtype: float32, shape: [4, 3]}
