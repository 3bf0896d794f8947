# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: div
cases:
  - name: floats
    inputs:
      - {dtype: float32, shape: [3], data: [1, -3, 0]}
      - {dtype: float32, shape: [3], data: [4, 2, -5]}
    output: {data: [0.25, -1.5, 0]}
  - name: integers_round_toward_zero
    inputs:
      - {dtype: int32, shape: [4], data: [7, -7, 7, -7]}
      - {dtype: int32, shape: [4], data: [2, 2, -2, -2]}
    output: {data: [3, -3, -3, 3]}
  # 30 / 4, -30 / 7 and 50 / -1 are 30, -17.1 and -200 steps.
  - name: real_values_count
    inputs:
      - {dtype: int8, shape: [3], data: [70, -50, 110], scale: 0.5, zero_point: 10}
      - {dtype: int8, shape: [3], data: [6, 18, -14], scale: 0.25, zero_point: -10}
    output: {data: [33, -14, -128], scale: 0.25, zero_point: 3}
