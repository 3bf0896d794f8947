# (1 + 2^-17) · (1 - 2^-17) is 1 - 2^-34, whose 31-bit fraction rounds up to 1. After: a multiplier that then wraps,
# or is halved without a step in its shift. The second pair gives 1 - 2^-31, the largest fraction that stays.
op: mul
matrix:
  dtype: [int8, int16]
  shape: [3, 43]
  scale: [1.00000762939453125, 1.00002157688140869]
  b_scale: [0.99999237060546875, 0.99997842311859131]
  output_scale: [2, 64]
