# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: leaky_relu
cases:
  - name: only_negative_values_are_scaled
    attrs: {alpha: 0.25}
    inputs: [{dtype: float32, shape: [3], data: [-8, 0, 8]}]
    output: {data: [-2, 0, 8]}
  # max(x, alpha · x) would give -2 and 6.
  - name: alpha_above_one
    attrs: {alpha: 3}
    inputs: [{dtype: float32, shape: [2], data: [-2, 2]}]
    output: {data: [-6, 2]}
  # Less its zero point, x is -8, 0 and 6. The multipliers are 1/2 below zero and 2 above; then 5 is taken off.
  - name: the_bend_is_at_the_zero_point
    attrs: {alpha: 0.25}
    inputs: [{dtype: int8, shape: [3], data: [2, 10, 16], scale: 1, zero_point: 10}]
    output: {data: [-9, -5, 7], scale: 0.5, zero_point: -5}
