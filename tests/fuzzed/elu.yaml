op: elu
cases:
  - name: elu_beyond_int32
    inputs: [{dtype: int8, shape: [3], data: [0, 30, -1], scale: 1}]
    output: {scale: 1e-8}
  - name: elu_on_ties  # XNNPACK sends them to even, after the zero point
    inputs: [{dtype: int8, shape: [4], data: [1, 3, 5, 7], scale: 0.25}]
    output: {scale: 0.5, zero_point: 3}
