op: softmax
cases: [{name: masked_row, inputs: [{dtype: float32, shape: [2, 2], data: [-.inf, -.inf, 1, 2]}]}]
