# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: conv
cases:
  # 1 + 2 · 10 + 0.5, 2 + 3 · 10 + 0.5 and 3 + 0 · 10 + 0.5.
  - name: filter_is_not_flipped
    attrs: {padding: same}
    inputs:
      - {dtype: float32, shape: [1, 1, 3, 1], data: [1, 2, 3]}
      - {dtype: float32, shape: [1, 1, 2, 1], data: [1, 10]}
      - {dtype: float32, shape: [1], data: [0.5]}
    output: {shape: [1, 1, 3, 1], data: [21.5, 32.5, 3.5]}
  # Less its zero point, x is (4, 8) and the padding 0. The output's zero point is -1.
  # Channel 0, multiplier 1/2: 4 + 16 + 2 = 22 → 11 and 8 + 2 = 10 → 5.
  # Channel 1, multiplier 1/4: -12 + 8 - 4 = -8 → -2 and -24 - 4 = -28 → -7.
  - name: per_channel_scales
    attrs: {padding: same}
    inputs:
      - {dtype: int8, shape: [1, 1, 2, 1], data: [7, 11], scale: 0.5, zero_point: 3}
      - {dtype: int8, shape: [2, 1, 2, 1], data: [[1, 2], [-3, 1]], scale: [1, 0.5]}
      - {dtype: int32, shape: [2], data: [2, -4]}
    output: {dtype: int8, shape: [1, 1, 2, 2], data: [[10, -3], [4, -8]], scale: 1, zero_point: -1}
  # 1 · 1 + 2 · 10 and 3 · 100 + 4 · 1000.
  - name: two_groups
    inputs:
      - {dtype: float32, shape: [1, 1, 1, 4], data: [1, 2, 3, 4]}
      - {dtype: float32, shape: [2, 1, 1, 2], data: [[1, 10], [100, 1000]]}
      - {dtype: float32, shape: [2], data: [0, 0]}
    output: {shape: [1, 1, 1, 2], data: [21, 4300]}
