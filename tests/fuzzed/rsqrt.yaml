op: rsqrt
cases:
  - name: reciprocal_root_of_zero
    inputs: [{dtype: float32, shape: [2], data: [4, 0]}]
  - name: root_shifted_out
    inputs: [{dtype: int8, shape: [3], data: [1, 2, 100], scale: 1}]
    output: {scale: 1e5}
