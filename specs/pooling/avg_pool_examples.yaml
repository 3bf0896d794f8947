# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: avg_pool
cases:
  # (-1 - 2) / 2 = -1.5, (2 + 3) / 2 = 2.5 and 7 / 1.
  - name: ties_go_away_from_zero
    follow_profile: true
    attrs: {kernel: [1, 2], stride: [1, 2], padding: same}
    inputs: [{dtype: int8, shape: [1, 1, 5, 1], data: [-1, -2, 2, 3, 7], scale: 0.5}]
    output: {shape: [1, 1, 3, 1], data: [-2, 3, 7]}
  # (0 + 2) / 2, (4 + 6) / 2 and 8 / 1: the stated padding counts, and what ceil adds does not.
  - name: ceil_adds_nothing_to_the_divisor
    attrs: {kernel: 2, stride: 2, padding: [[1, 0]], pad_mode: zero, rounding: ceil}
    inputs: [{dtype: float32, shape: [1, 4, 1], data: [2, 4, 6, 8]}]
    output: {shape: [1, 3, 1], data: [1, 5, 8]}
  # Windows start at -1, 1 and 3; the last is past the input. 2 / 1 and (4 + 6) / 2 remain.
  - name: ceil_trim_drops_a_window
    attrs: {kernel: 2, stride: 2, padding: 1, rounding: ceil_trim}
    inputs: [{dtype: float32, shape: [1, 3, 1], data: [2, 4, 6]}]
    output: {shape: [1, 2, 1], data: [2, 5]}
