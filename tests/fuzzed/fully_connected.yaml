op: fully_connected
cases:
  - name: shifted_sum_beyond_int32  # 2^12 · 2^18 fits, and the shift by 19 before it does not
    inputs:
      - {dtype: int8, shape: [1, 1], scale: 262144, data: [64]}
      - {dtype: int8, shape: [1, 1], scale: 1, data: [64]}
    output: {scale: 1, data: [127]}
