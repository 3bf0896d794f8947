op: log_softmax
cases:
  - name: log_softmax_of_a_tiny_scale
    inputs: [{dtype: int8, shape: [2], data: [-100, 100], scale: 1e-9}]
    output: {data: [116, 116]}
