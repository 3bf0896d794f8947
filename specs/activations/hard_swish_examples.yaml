# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: hard_swish
cases:
  # The gates are 0, 1/4, 1/2, 3/4 and 1.
  - name: zero_then_a_parabola_then_x
    inputs: [{dtype: float32, shape: [5], data: [-4, -1.5, 0, 1.5, 8]}]
    output: {data: [0, -0.375, 0, 1.125, 8]}
  # The same real values, which give 0, -3, 0, 9 and 64 steps of 1/8.
  - name: the_output_has_its_own_scale
    inputs: [{dtype: int8, shape: [5], data: [2, 7, 10, 13, 26], scale: 0.5, zero_point: 10}]
    output: {data: [-20, -23, -20, -11, 44], scale: 0.125, zero_point: -20}
