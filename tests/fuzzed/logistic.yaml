op: logistic
cases:
  - name: float16_subnormal_result
    inputs: [{dtype: float16, shape: [2], data: [1, -13]}]
