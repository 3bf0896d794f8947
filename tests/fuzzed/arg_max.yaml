op: arg_max
cases:
  - name: nan_fills_a_lane
    inputs: [{dtype: float32, shape: [2, 5], data: [[.nan, 9, 3, 3, 2], [1, 2, 3, 4, 5]]}]
  - name: int8_of_both_signs
    inputs: [{dtype: int8, shape: [1, 2], data: [-1, 1], scale: 1}]
    output: {data: [1]}
