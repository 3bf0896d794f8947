# 64-bit accumulators with a multiplier past 2^15, or a bias past 2^48. After: a product that wraps.
# The outputs saturate.
op: fully_connected
cases:
  - name: multiplier_of_two_to_the_15
    inputs:
      - &x {dtype: int16, shape: [1, 1], data: [1], scale: 1}
      - &weights {dtype: int8, shape: [4, 1], data: [1, -1, 0, 1], scale: 1}
      - {dtype: int64, shape: [4], data: [0, 0, 0, 0x1000000000000]}
    output: {data: [32767, -32768, 0, 32767], scale: 0.000030517578125}
  - name: bias_of_two_to_the_49
    inputs: [*x, *weights, {dtype: int64, shape: [4], data: [0x2000000000000, -0x2000000000000, 4, 7]}]
    output: {data: [32767, -32768, 3, 6], scale: 1.3333334}
