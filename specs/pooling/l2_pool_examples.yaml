# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: l2_pool
cases:
  # √((1 + 49) / 2) = 5 and √(9 / 1) = 3.
  - name: root_of_the_mean_square
    attrs: {kernel: [1, 2], stride: [1, 2], padding: same}
    inputs: [{dtype: float32, shape: [1, 1, 3, 1], data: [1, -7, -3]}]
    output: {shape: [1, 1, 2, 1], data: [5, 3]}
  # √((36 + 0 + 0 + 0) / 4) = 3.
  - name: zero_padding_counts
    attrs: {kernel: 2, padding: same, pad_mode: zero}
    inputs: [{dtype: float32, shape: [1, 1, 1, 1], data: [-6]}]
    output: {shape: [1, 1, 1, 1], data: [3]}
