# Arm Compute Library's 3-D output sizes and divisors. After: ceil that trims its last window, and a divisor that
# counts what ceil adds.
op: avg_pool
matrix:
  dtype: [float32, int8, uint8]
  size: [[4, 5, 6], [5, 6, 4], [6, 4, 5]]
  channels: [3, 17]
  kernel: [3, [2, 3, 4]]
  stride: [2, [3, 2, 1], [1, 3, 2]]
  padding: [valid, [[1, 0], [0, 1], [1, 1]]]
  rounding: [floor, ceil]
  pad_mode: [clipped, zero]
cover: 3
exclude:
  - {dtype: [int8, uint8], pad_mode: zero}
# Outputs worked out from the definition.
cases:
  # (3 + 1 + 1 - 2) / 2 + 1 = 2.5 windows: (0, 2), (4, 6) and (0), which ceil_trim would drop.
  - name: ceil_keeps_a_window_that_starts_in_the_padding
    attrs: {kernel: [1, 1, 2], stride: [1, 1, 2], padding: [[0, 0], [0, 0], [1, 1]], pad_mode: zero, rounding: ceil}
    inputs: [{dtype: float32, shape: [1, 1, 1, 3, 1], data: [2, 4, 6]}]
    output: {shape: [1, 1, 1, 3, 1], data: [1, 5, 0]}
  # (0 + 2) / 2, (4 + 6) / 2 and 8 / 1.
  - name: ceil_adds_nothing_to_the_divisor
    attrs: {kernel: [2, 1, 1], stride: [2, 1, 1], padding: [[1, 0], [0, 0], [0, 0]], pad_mode: zero, rounding: ceil}
    inputs: [{dtype: float32, shape: [1, 4, 1, 1, 1], data: [2, 4, 6, 8]}]
    output: {shape: [1, 3, 1, 1, 1], data: [1, 5, 8]}
