# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: relu
cases:
  - name: only_negative_values_change
    inputs: [{dtype: float32, shape: [4], data: [-2.5, 0, 0.5, 100]}]
    output: {data: [0, 0, 0.5, 100]}
  - name: the_bend_is_at_the_zero_point
    inputs: [{dtype: int8, shape: [4], data: [-128, 3, 10, 11], scale: 0.5, zero_point: 10}]
    output: {data: [10, 10, 10, 11]}
  # The real values are -4, 3 and 100, which is 400 steps of the output.
  - name: the_output_has_its_own_scale
    inputs: [{dtype: int8, shape: [3], data: [6, 13, 110], scale: 1, zero_point: 10}]
    output: {data: [-100, -88, 127], scale: 0.25, zero_point: -100}
