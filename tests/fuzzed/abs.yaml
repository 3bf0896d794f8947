op: abs
cases:
  - name: magnitude_shifted_beyond_int32
    inputs: [{dtype: int16, shape: [3], data: [-30000, 3, 0], scale: 1}]
    output: {scale: 1e-5}
