op: softmax
cases: [{name: one_nan, inputs: [{dtype: float32, shape: [1, 3], data: [1, .nan, 2]}]}]
