# Weights and biases that do not fit the input.
op: fully_connected
cases:
  - name: rows_differ
    inputs: [{dtype: float32, shape: [2, 3]}, {dtype: float32, shape: [2, 4]}]
    output: reject
  - name: bias_is_short
    inputs: [{dtype: float32, shape: [2, 3]}, {dtype: float32, shape: [4, 3]}, {dtype: float32, shape: [3]}]
    output: reject
  - name: bias_is_long
    inputs: [{dtype: float32, shape: [2, 3]}, {dtype: float32, shape: [4, 3]}, {dtype: float32, shape: [5]}]
    output: reject
