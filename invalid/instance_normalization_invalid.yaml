# Parameters for another number of channels.
op: instance_normalization
cases:
  - name: gain_is_short
    inputs: [{dtype: float32, shape: [1, 3, 2, 2]}, {dtype: float32, shape: [2]}, {dtype: float32, shape: [3]}]
    output: reject
  - name: bias_is_short
    inputs: [{dtype: float32, shape: [1, 3, 2, 2]}, {dtype: float32, shape: [3]}, {dtype: float32, shape: [2]}]
    output: reject
