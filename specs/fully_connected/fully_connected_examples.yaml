# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: fully_connected
cases:
  # 1 + 20 + 300 + 0.5 and -1 + 0 + 3 - 2.
  - name: weights_are_out_by_in
    inputs:
      - {dtype: float32, shape: [1, 3], data: [1, 2, 3]}
      - {dtype: float32, shape: [2, 3], data: [[1, 10, 100], [-1, 0, 1]]}
      - {dtype: float32, shape: [2], data: [0.5, -2]}
    output: {shape: [1, 2], data: [321.5, 0]}
  # The rows are (1, 2), (3, 4) and (5, 6), whatever x's shape: 1 + 20, 3 + 40, 5 + 60.
  - name: input_is_cut_into_rows
    inputs:
      - {dtype: float32, shape: [2, 3], data: [1, 2, 3, 4, 5, 6]}
      - {dtype: float32, shape: [1, 2], data: [1, 10]}
    output: {shape: [3, 1], data: [21, 43, 65]}
  # The multiplier 1/4 is 1/2 and a shift by one bit. The high multiply takes 1 2 5 10 -2 -6 to 1 1 3 5 -1 -3, ties
  # upward; the shift takes those to 1 1 2 3 -1 -2, ties away from zero.
  - name: rounds_twice
    follow_profile: true
    inputs:
      - {dtype: int8, shape: [6, 1], data: [1, 2, 5, 10, -2, -6], scale: 1}
      - {dtype: int8, shape: [1, 1], data: [1], scale: 1}
      - {dtype: int32, shape: [1], data: [0]}
    output: {shape: [6, 1], data: [1, 1, 2, 3, -1, -2], scale: 4}
  # (1000 · 3 - 2000 · 1 + 2^33) / 2^20 = 8192.001.
  - name: bias_past_32_bits
    inputs:
      - {dtype: int16, shape: [1, 2], data: [1000, -2000], scale: 1}
      - {dtype: int8, shape: [1, 2], data: [3, 1], scale: 1}
      - {dtype: int64, shape: [1], data: [8589934592]}
    output: {shape: [1, 1], data: [8192], scale: 1048576}
