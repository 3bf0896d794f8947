# Multipliers of 1.5 · 2^-32 and 1.5 · 2^-33, with accumulators large enough to show them. The second needs a shift of
# 32, and counts as 0. After: a limit that is off by one, or a shift that wraps.
op: conv
cases:
  - name: least_shift
    inputs: &inputs
      - {dtype: int16, shape: [1, 2, 2, 3], scale: 1.5}
      - {dtype: int8, shape: [4, 1, 2, 3], scale: 1}
      - {dtype: int64, shape: [4], data: [0x10000000000, -0x10000000000, 0x123456789ab, -0xfedcba9876]}
    output: {scale: 4294967296}
  - name: past_the_least_shift
    inputs: *inputs
    output: {scale: 8589934592}
