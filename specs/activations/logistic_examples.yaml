# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: logistic
cases:
  - name: a_half_at_zero_and_flat_far_out
    inputs: [{dtype: float32, shape: [3], data: [-200, 0, 200]}]
    output: {data: [0, 0.5, 1]}
  # At -1, 0, 1 and 2 it is 68.85, 128, 187.15 and 225.48 steps of 1/256. At 10 it rounds to 256, which does not fit.
  - name: int8_counts_from_minus_128
    inputs: [{dtype: int8, shape: [5], data: [6, 10, 14, 18, 50], scale: 0.25, zero_point: 10}]
    output: {data: [-59, 0, 59, 97, 127]}
  # At 0 it is 16384 steps of 1/32768. At 30 it rounds to 32768, which does not fit.
  - name: int16_uses_the_upper_half
    inputs: [{dtype: int16, shape: [2], data: [0, 30000], scale: 0.001}]
    output: {data: [16384, 32767]}
