op: cumsum
cases:
  - name: running_sum_with_a_zero_point
    inputs: [{dtype: int8, shape: [2], data: [11, 12], scale: 1, zero_point: 10}]
    output: {data: [11, 13]}
  - name: running_sum_beyond_4096
    inputs: [{dtype: int8, shape: [40], scale: 1}]
    values: max
    output: {scale: 64}
  - name: running_sum_under_a_huge_multiplier
    inputs: [{dtype: int8, shape: [2], data: [1, -2], scale: 1048576}]
    output: {data: [127, -128], scale: 1}
