# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: max_pool
cases:
  # The windows are (-5, -3) and (-7, padding).
  - name: clipped_padding_never_wins
    attrs: {kernel: [1, 2], stride: [1, 2], padding: same}
    inputs: &row [{dtype: int8, shape: [1, 1, 3, 1], data: [-5, -3, -7], scale: 0.5, zero_point: 2}]
    output: {shape: [1, 1, 2, 1], data: [-3, -7]}
  - name: zero_padding_can_win  # and is the zero point, 2
    attrs: {kernel: [1, 2], stride: [1, 2], padding: same, pad_mode: zero}
    inputs: *row
    output: {shape: [1, 1, 2, 1], data: [-3, 2]}
  # The windows are (1, 2), (9, 4) and (2, 3).
  - name: dilation_skips_values
    attrs: {kernel: 2, dilation: 2}
    inputs: [{dtype: float32, shape: [1, 5, 1], data: [1, 9, 2, 4, 3]}]
    output: {shape: [1, 3, 1], data: [2, 9, 3]}
