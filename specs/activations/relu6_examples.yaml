# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: relu6
cases:
  - name: both_ends_clamp
    inputs: [{dtype: float32, shape: [4], data: [-2.5, 0.5, 6, 6.5]}]
    output: {data: [0, 0.5, 6, 6]}
  # 6 is 12 steps above the zero point.
  - name: the_ends_count_from_the_zero_point
    inputs: [{dtype: int8, shape: [4], data: [3, 11, 22, 23], scale: 0.5, zero_point: 10}]
    output: {data: [10, 11, 22, 22]}
  # 6 / 0.7 = 8.57, so truncation would stop at 8.
  - name: the_upper_end_is_rounded
    inputs: [{dtype: int16, shape: [4], data: [-1, 8, 9, 10], scale: 0.7}]
    output: {data: [0, 8, 9, 9]}
  # The real values are -4, 3 and 7.
  - name: the_output_has_its_own_scale
    inputs: [{dtype: int8, shape: [3], data: [6, 13, 17], scale: 1, zero_point: 10}]
    output: {data: [-100, -88, -76], scale: 0.25, zero_point: -100}
