# Outputs worked out from the definition. After: a general kernel that is stepped as if it were the special 2×2 one.
op: max_pool
cases:
  # The windows are (1, 2, 6, 7) and (4, 5, 9, 10).
  - name: stride_passes_the_kernel
    attrs: {kernel: 2, stride: 3}
    inputs: [{dtype: int8, shape: [1, 1, 2, 5], layout: NCHW, data: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10], scale: 0.5}]
    output: {shape: [1, 1, 1, 2], data: [7, 10]}
