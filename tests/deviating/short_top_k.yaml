op: top_k
cases: [{name: two_values, inputs: [{dtype: float32, shape: [2], data: [1, 2]}]}]
