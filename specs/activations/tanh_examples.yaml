# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: tanh
cases:
  - name: odd_and_flat_far_out
    inputs: [{dtype: float32, shape: [3], data: [-50, 0, 50]}]
    output: {data: [-1, 0, 1]}
  # At 1/2 and 2 it is 59.15 and 123.40 steps of 1/128. -1 fits int8, and 1 does not.
  - name: int8_reaches_minus_one
    inputs: [{dtype: int8, shape: [6], data: [-30, 8, 10, 12, 18, 50], scale: 0.25, zero_point: 10}]
    output: {data: [-128, -59, 0, 59, 123, 127]}
  # At 1/1024 it is 31.99999 steps of 1/32768.
  - name: int16_has_slope_one_at_zero
    inputs: [{dtype: int16, shape: [4], data: [-1, 0, 1, 30000], scale: 0.0009765625}]
    output: {data: [-32, 0, 32, 32767]}
