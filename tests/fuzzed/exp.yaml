op: exp
cases:
  - name: power_of_a_large_float
    inputs: [{dtype: float32, shape: [2], data: [1, 62.261868]}]
  - name: power_near_overflow
    inputs: [{dtype: float32, shape: [2], data: [1, 88.5]}]
  - name: power_of_nan
    inputs: [{dtype: float32, shape: [2], data: [1, .nan]}]
  - name: entry_beyond_int32
    inputs: [{dtype: int8, shape: [3], data: [0, 30, 1], scale: 1}]
    output: {scale: 0.1}
  - name: knots_beyond_float32
    inputs: [{dtype: int16, shape: [3], data: [0, 100, 20000], scale: 0.01}]
    output: {scale: 0.001}
