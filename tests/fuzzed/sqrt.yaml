op: sqrt
cases:
  - name: root_of_a_huge_float
    inputs: [{dtype: float32, shape: [2], data: [4, 1e38]}]
  - name: root_beyond_int32
    inputs: [{dtype: int8, shape: [3], data: [0, 100, 1], scale: 1}]
    output: {scale: 1e-9}
