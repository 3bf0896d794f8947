# Infinities under a weight of 0. After: 0 times an infinity, which is NaN.
op: resize_bilinear
cases:
  - name: neighbours_without_weight
    attrs: {output_size: [3, 3], align_corners: true}
    inputs: [{dtype: float32, shape: [1, 2, 2, 1], data: [.inf, 1, 2, 3]}]
    output: {data: [.inf, .inf, 1, .inf, .inf, 2, 2, 2.5, 3]}
