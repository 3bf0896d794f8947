op: leaky_relu
cases:
  - name: shows
    attrs: {alpha: 2}
    inputs:
      - {dtype: float32, shape: [4], data: [-2, -1, 1, 2]}
  - name: clean
    attrs: {alpha: 0.5}
    inputs:
      - {dtype: float32, shape: [4], data: [-2, -1, 1, 2]}
