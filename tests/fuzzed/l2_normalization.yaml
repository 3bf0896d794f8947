op: l2_normalization
cases:
  - name: squares_beyond_float32
    inputs: [{dtype: float32, shape: [2, 2], data: [[3e20, -4e20], [3, 4]]}]
    output: {data: [[0.6, -0.8], [0.6, 0.8]]}
