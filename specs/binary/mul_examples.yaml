# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: mul
cases:
  - name: column_times_row
    inputs:
      - {dtype: float32, shape: [2, 1], data: [2, -0.5]}
      - {dtype: float32, shape: [3], data: [1, 3, -4]}
    output: {dtype: float32, shape: [2, 3], data: [[2, 6, -8], [-0.5, -1.5, 2]]}
  # a is 0.5 · (2, -4, 100) and b is 0.25 · (4, 6, 100): the products 1, -3 and 1250 are 2, -6 and 2500 steps above 3.
  - name: zero_points_and_saturation
    inputs:
      - {dtype: int8, shape: [3], data: [3, -3, 101], scale: 0.5, zero_point: 1}
      - {dtype: int8, shape: [3], data: [2, 4, 98], scale: 0.25, zero_point: -2}
    output: {dtype: int8, shape: [3], data: [5, -3, 127], scale: 0.5, zero_point: 3}
  # A multiplier of 1/4 halves twice, first with ties upward, then with ties away from zero:
  # 1 → 1 → 1, 2 → 1 → 1, 5 → 3 → 2, 10 → 5 → 3, -2 → -1 → -1, -6 → -3 → -2.
  - name: rounds_twice
    follow_profile: true
    inputs:
      - {dtype: int8, shape: [6], data: [1, 2, 5, 10, -2, -6], scale: 0.5}
      - {dtype: int8, shape: [1], data: [1], scale: 0.5}
    output: {dtype: int8, shape: [6], data: [1, 1, 2, 3, -1, -2], scale: 1}
  # 2^16 · 2^16 = 2^32 leaves 0, and 2^16 · 2^15 = 2^31 leaves -2^31.
  - name: int32_wraps
    inputs:
      - {dtype: int32, shape: [3], data: [65536, 65536, -7]}
      - {dtype: int32, shape: [3], data: [65536, 32768, 6]}
    output: {dtype: int32, shape: [3], data: [0, -2147483648, -42]}
  # 3 · 2^29 · 2^(-1 - 31) is 3/8, as the scales say too. So 24, -40 and 64 give 9, -15 and 24, which the range cuts off.
  - name: stated_multiplier_and_range
    attrs: {quantized_multiplier: 1610612736, shift: -1, activation: [-12, 20]}
    inputs:
      - {dtype: int8, shape: [3], data: [3, -5, 8], scale: 0.375}
      - {dtype: int8, shape: [1], data: [8], scale: 1}
    output: {scale: 1, data: [9, -12, 20]}
