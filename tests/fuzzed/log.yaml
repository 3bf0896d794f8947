op: log
cases:
  - name: logarithm_near_one
    inputs: [{dtype: float32, shape: [2], data: [1.0001202, 5]}]
  - name: logarithm_of_a_huge_float
    inputs: [{dtype: float32, shape: [2], data: [5, 3e38]}]
  - name: logarithm_of_subnormals
    inputs: [{dtype: float32, shape: [3], data: [5, -1e-40, 1e-40]}]
  - name: knots_far_apart
    inputs: [{dtype: int16, shape: [3], data: [100, 20000, 5000], scale: 0.1}]
    output: {scale: 0.0003}
  - name: logarithm_of_nan
    inputs: [{dtype: float32, shape: [2], data: [5, .nan]}]
