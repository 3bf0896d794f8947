# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: axis_softmax
cases:
  - name: columns
    attrs: {axis: 0}
    inputs: [{dtype: float32, shape: [2, 3], data: [1, 0, 7, 1, -200, 7]}]
    output: {data: [0.5, 1, 0.5, 0.5, 0, 0.5]}
